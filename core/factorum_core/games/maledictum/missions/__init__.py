"""Boons, and the two ends of a mission."""
