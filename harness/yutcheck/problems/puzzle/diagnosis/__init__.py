"""From the answers of a wrong program to their cause."""
