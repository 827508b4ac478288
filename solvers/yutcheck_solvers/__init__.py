"""Independent solvers of the dice-yut puzzle. They share result types and nothing else."""
