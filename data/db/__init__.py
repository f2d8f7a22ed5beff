"""The database file, and all the SQL: a module for each table, with those that hang off it."""
