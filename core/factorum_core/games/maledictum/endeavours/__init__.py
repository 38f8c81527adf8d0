"""Imperium Maledictum's endeavours. A new one is a file here, and a line in `game.py`."""
