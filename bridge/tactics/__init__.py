"""Proposes actions for a fighter that nobody plays, in the simulator and at the table alike."""
