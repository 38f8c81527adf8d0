"""Rogue Trader's prompts."""
