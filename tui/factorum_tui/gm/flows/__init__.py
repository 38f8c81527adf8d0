"""The dashboard's prompts. Each flow asks its questions and returns the commands to commit."""
