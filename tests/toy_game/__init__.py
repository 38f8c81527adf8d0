"""A third game, to show that a game needs only its own folder and one line in `GAMES`."""
