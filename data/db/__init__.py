"""The database file, and all the SQL."""
