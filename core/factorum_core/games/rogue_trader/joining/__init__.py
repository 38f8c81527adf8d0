"""Bringing in a dynasty in mid-campaign."""
