"""z3, for the conditions that chance does not meet. It is slow to load, so import this only where it is needed."""
