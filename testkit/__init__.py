"""What the tests, the demo and the benchmark share. The product never imports it."""
