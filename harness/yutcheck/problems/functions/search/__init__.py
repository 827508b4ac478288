"""The search that sees the lines: it edits real calls, and keeps those that do something new."""
