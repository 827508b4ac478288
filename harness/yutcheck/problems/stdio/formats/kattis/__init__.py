"""Kattis problem packages, in the legacy and the 2025-09 version of the format."""
