"""From settings to results, for the command line, the API and the pytest plugin alike."""
