"""Fighters' sheets, moved in and out as spreadsheets or TOML."""
