"""The line of a source that went wrong."""
