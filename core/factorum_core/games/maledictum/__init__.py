"""Imperium Maledictum. `game.py` holds its record."""
