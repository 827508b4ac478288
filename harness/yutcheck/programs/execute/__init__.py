"""One process, held to its limits by a launcher."""
