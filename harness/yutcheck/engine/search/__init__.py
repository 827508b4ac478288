"""Putting inputs to subjects, and recording what came of each."""
