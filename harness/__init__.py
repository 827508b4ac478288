"""Everything that tests the solvers and other people's programs. Private: use `yutcheck`."""
