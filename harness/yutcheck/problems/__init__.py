"""The kinds of problem. Each builds the engine's `Problem`, and none imports another."""
