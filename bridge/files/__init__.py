"""The files that users bring and take away: text, JSON and spreadsheets."""
