"""What a fight is made of: immutable values that encode to JSON and back."""
