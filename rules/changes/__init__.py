"""Events that roll no dice: what became of a sheet, a scene or a campaign."""
