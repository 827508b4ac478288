"""Inputs at the spec's limits. A *shape* gives each count a value, and every other name a style."""
