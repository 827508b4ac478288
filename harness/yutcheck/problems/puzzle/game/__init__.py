"""The rules as the referee knows them, the table of all answers, and the faults."""
