"""Imperium Maledictum's prompts."""
