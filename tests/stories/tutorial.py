"""The manual's numbered steps, read as keys to press.

Within a numbered step, whatever stands in `backticks` is typed, and each Enter, Space, Tab or Esc is pressed. Words in
**bold** are ones that the screen shows during that step. The paragraphs between the steps are not played.
"""

import re
from typing import NamedTuple

SIGNS = {"Enter": "⏎", "Space": "␣", "Tab": "⇥", "Esc": "⎋"}
STEP_OR_PICTURE = re.compile(r"^\d+\. (.*(?:\n   .*)*)|screenshots/([\w.-]+)\)", re.MULTILINE)
KEYS = re.compile(rf"`([^`▸]+)`|`▸`|\b({'|'.join(SIGNS)})\b")


class Step(NamedTuple):
    keys: list[str]  # each is a story of one key, or of one piece of typing
    shown: list[str]


def steps_and_pictures(page):
    """Each step, and the file name of each picture, in the page's order."""
    for wrapped, picture in STEP_OR_PICTURE.findall(page):
        words = " ".join(wrapped.split())
        keys = [SIGNS[key] if key else f"«{typed}»" for typed, key in KEYS.findall(words) if typed or key]
        yield picture or Step(keys, re.findall(r"\*\*(.+?)\*\*", words))
