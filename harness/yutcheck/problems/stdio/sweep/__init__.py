"""What a user's problem adds to a sweep: its spec's inputs by index, and parts that go to any worker."""
