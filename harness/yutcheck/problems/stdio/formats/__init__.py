"""Reading problem folders, and checking that their solutions get the expected verdicts."""
