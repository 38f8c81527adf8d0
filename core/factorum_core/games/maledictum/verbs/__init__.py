"""Imperium Maledictum's own commands."""
