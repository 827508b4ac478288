"""Building and running other people's programs. Nothing here knows the puzzle."""
