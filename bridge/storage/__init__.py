"""Durable bytes: the journal, the pairings, the lock and backups. Only this package imports sqlite3."""
