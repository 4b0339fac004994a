"""The GM's toolbox: hazards, effects and resistance rolls kept by name, and whom each falls on."""
