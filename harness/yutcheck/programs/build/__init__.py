"""From a source to a program that can be run."""
