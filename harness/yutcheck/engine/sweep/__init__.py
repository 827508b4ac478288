"""Running one subject on every input of a problem: chunks, their durable record, and the row that they add up to."""
