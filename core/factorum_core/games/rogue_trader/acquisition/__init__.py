"""The test of Profit Factor that gains something."""
