"""From what a subject did to its verdict and its row of the report."""
