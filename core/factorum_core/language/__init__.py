"""The command language: reading it, writing it and completing it."""
