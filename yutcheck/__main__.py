"""`python -m yutcheck`."""

from harness.cli.main import main

main()
