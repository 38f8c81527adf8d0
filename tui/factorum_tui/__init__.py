"""The terminal screens: the GM's dashboard, the player display and the seats."""
