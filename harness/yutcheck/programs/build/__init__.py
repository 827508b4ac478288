"""Building a source into a program that can be run."""
