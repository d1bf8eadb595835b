"""What the memory benchmarks share."""
