"""Inputs by chance, aimed at where programs go wrong."""
