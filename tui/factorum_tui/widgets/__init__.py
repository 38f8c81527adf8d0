"""The Textual widgets. None takes focus or keys."""
