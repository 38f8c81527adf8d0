"""Endeavours that a table defines for itself."""
