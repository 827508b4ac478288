"""Inputs at the limits. A *shape* says how high each count is, and gives every other name a style."""
