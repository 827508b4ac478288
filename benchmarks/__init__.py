"""Benchmarks of speed, memory and detection, as ratios within one run: `python -m benchmarks [NAME...]`."""
