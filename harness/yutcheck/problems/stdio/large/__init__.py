"""The inputs at a spec's limits: their shapes, their trials, and the size at which a failure starts."""
