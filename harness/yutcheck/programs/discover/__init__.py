"""From the names that a user gives to sources: values that hold a program and its options."""
