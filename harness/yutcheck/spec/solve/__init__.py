"""Solve with z3 the conditions that random attempts miss. z3 is slow to load, so import this only when needed."""
