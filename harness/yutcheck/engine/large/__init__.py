"""What follows a search that found nothing: the largest inputs, the sanitizers, and how a cost grows."""
