"""The HTML report: one file that loads nothing from anywhere else."""
