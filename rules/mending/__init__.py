"""Getting better, or worse: first aid, rest, and wounds that need care."""
