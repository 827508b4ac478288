"""Builds that are kept between commands."""
