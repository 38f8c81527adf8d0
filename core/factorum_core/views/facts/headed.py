"""Facts under headings."""

Facts = list[tuple[str, str]]
"""Headings, each with its text."""

SEALED = "Sealed"  # the heading of a secret


def listed(**lists: list[str]) -> Facts:
    """Each keyword is a heading, and is left out if it has nothing under it."""
    return [(heading, " · ".join(items)) for heading, items in lists.items() if items]
