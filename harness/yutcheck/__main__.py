"""`python -m yutcheck`."""

import os
import sys

# `-m` puts the current folder first, where a `random.py` of the user's would stand in for ours.
if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH109, PTH120
    del sys.path[0]

from yutcheck.cli.main import main

main()
