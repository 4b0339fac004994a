"""The plain tactics, which the tournament measures the real ones against. They see through walls and read sheets."""
