"""SQLite, the ledger, and who may see and do what."""
