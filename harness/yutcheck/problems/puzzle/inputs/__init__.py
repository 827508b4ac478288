"""The sources of the puzzle's inputs: Hypothesis, the directed suite and a user's corpus."""
