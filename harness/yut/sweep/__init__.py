"""One subject on every input: chunks, their durable record, and the cluster that can run them."""
