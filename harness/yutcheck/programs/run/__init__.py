"""Running a built program on many inputs, in a new process (cold) or in a host that stays up (warm)."""
