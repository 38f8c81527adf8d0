"""Buying, selling and handing over."""
