"""The players' screens. They are given the players' view, and can import nothing of the GM's."""
