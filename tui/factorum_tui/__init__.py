"""Terminals: the command line, the dashboard and the players' screens."""
