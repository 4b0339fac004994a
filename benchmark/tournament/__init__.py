"""Fights between sets of tactics, and the trials of docs/tactics.md."""
