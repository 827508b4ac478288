"""The one pipeline: inputs, subjects, judge, shrink, diagnose, report."""
