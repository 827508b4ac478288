"""What the puzzle adds to a sweep: its inputs by index, batches, and a fault that fits every answer."""
