"""The tabs of the Setup window."""
