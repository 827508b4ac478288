"""What every layer uses: errors, verdicts, safe text and the version."""
