"""What a GM prepares: creatures, encounters made of them, and how those would go."""
