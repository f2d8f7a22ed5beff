"""SQLite, the ledger, and who may see and do what. Everything here runs on a database thread."""
