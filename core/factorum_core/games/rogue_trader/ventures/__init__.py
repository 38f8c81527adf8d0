"""Endeavours that are played at the table."""
