"""Finding the source line at which a program failed."""
