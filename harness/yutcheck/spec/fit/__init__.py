"""Fitting: adjust proposed values, column by column, until they meet the conditions.

Random drawing, Hypothesis and the shrinker each propose values, and fitting changes as few of them as it can. It may
fail, so the caller tests the result.
"""
