"""What the benchmarks share: private servers, a stub agent, and peers that can reach nothing but loopback."""
