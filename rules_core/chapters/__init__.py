"""The rules as questions about a fight, chapter by chapter. They give answers and ledger lines, and change nothing."""
