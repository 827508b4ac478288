"""Finding the programs that a user names, and reading each into a `Source`."""
