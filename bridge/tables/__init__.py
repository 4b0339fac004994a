"""The GM's own tables: read from files, checked, stored and written out again."""
