"""Random inputs, biased towards the cases that programs get wrong."""
