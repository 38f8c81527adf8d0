"""The Patron."""
