"""The endeavours. A new one is a file here, and a line in `rules.py`."""
