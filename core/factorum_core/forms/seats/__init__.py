"""A player's seat, and the GM's hearing of what it proposes."""
