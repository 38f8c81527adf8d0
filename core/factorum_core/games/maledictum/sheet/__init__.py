"""This game's part of a character's sheet."""
