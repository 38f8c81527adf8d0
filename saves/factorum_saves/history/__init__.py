"""Undo, redo and late corrections. Nothing here touches the disk."""
