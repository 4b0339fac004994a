"""The verbs: each a check, a plan with no dice, and what is done with it. Kindred ones share a file."""
