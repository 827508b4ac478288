"""The commands that search: check, crosscheck and compare."""
