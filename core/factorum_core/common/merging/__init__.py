"""Keeping a character in step with a sheet that is kept elsewhere."""
