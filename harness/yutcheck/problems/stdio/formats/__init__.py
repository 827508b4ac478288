"""Problem folders, and the setter's gate over their solutions."""
