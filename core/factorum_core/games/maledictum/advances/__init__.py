"""Characteristics and talents, and spending XP."""
