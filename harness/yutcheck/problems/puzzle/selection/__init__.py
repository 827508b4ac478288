"""Builds the directed suite from the exact table of every fault. Only maintainers run it."""
