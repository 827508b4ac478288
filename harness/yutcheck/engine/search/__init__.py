"""Running subjects on inputs, and recording the outcomes."""
