"""The GM's window on the NPCs: what they intend, on a list and on the map, and their orders."""
