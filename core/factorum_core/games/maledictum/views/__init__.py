"""Imperium Maledictum's views."""
