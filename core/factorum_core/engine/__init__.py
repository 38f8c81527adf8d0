"""Applying a command to a campaign, whichever games it plays."""
