"""Campaigns on disk: the one write path, undo, backups, import and export."""
