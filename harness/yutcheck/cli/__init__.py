"""The command line, in thin modules. Heavy imports wait until a command runs."""
