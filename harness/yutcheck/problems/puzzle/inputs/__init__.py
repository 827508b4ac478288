"""Where inputs come from: Hypothesis, the directed suite and a user's corpus."""
