"""The typed report and its renderers."""
