"""Finding the cause of a wrong program's answers."""
