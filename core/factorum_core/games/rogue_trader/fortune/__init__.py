"""Misfortunes, and the secret roll that brings them."""
