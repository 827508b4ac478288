"""The puzzle's parts of the HTML report: the cause of a failure, and the plays on the board."""
