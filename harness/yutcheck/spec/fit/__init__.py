"""From wishes to values that meet the conditions, column by column.

Chance, Hypothesis and the shrinker each wish for values. Fitting changes as few of them as it can. It may fail, so
whoever calls it tests the result.
"""
