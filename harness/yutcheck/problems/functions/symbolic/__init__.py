"""CrossHair, which runs both functions on z3's values. Only a forked process loads it."""
