"""The GM's dashboard."""
