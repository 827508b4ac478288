"""What is judged: programs, functions and callables."""
