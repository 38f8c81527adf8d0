"""Rogue Trader. `game.py` holds its record."""
