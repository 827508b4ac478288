"""A problem that the user brings: a reference, generators, validators, a checker, and stored inputs."""
