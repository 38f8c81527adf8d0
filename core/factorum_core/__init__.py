"""The game: state, commands and rules. No I/O, clock or randomness lives here."""
