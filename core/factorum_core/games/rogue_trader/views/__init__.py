"""Rogue Trader's views."""
