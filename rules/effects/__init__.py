"""Effects: what they do to pools, putting them on, and what they do as time passes."""
