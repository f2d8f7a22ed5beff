"""What a host does to the file: backing up, restoring and checking."""
