"""The puzzle on a page: the cause of a failure, and the plays on the board."""
