"""The rulebook: rulings, gear, presets and tables, all read from data."""
