"""What several commands do alike, from the job to the last message."""
