"""Running one process under limits, by way of a launcher process."""
