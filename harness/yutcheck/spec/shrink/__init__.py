"""Shrink a failing input by its structure, wherever it came from. Each edit is then fitted to the conditions."""
