"""The code that runs in the user's interpreter. It needs only the standard library of Python 3.9."""
