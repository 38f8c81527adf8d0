"""The seats and the display, for browsers. It is given the players' views, and can import nothing of the GM's."""
