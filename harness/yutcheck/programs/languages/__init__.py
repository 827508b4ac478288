"""What is known of each language, with no tool run."""
