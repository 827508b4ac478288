"""Typed Python functions, one against another: the arguments come from the annotations."""
