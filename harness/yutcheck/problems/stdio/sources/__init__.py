"""Where a user's inputs come from: files, generators and strategies."""
