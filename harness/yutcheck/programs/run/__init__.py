"""Running a built program on input after input, warm or cold."""
