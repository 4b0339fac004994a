"""The GM's own rulebook: the house rules file, laid over the built-in data with the imported tables and roster."""
