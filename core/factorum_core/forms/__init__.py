"""Guided prompts as plain functions, for any front end."""
