"""Mutants: small edits of a program's source, and building many of them at once."""
