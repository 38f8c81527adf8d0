"""A page of text that covers the screen and scrolls."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_tui.drawing.spans import Line, box, hints

MOVES = {
    "j": 1,
    "down": 1,
    "k": -1,
    "up": -1,
    "pagedown": 10,
    "pageup": -10,
    "G": 10**9,
    "end": 10**9,
    "g": -(10**9),
    "home": -(10**9),
}
CLOSE = ("escape", "enter", "q", "backspace")


@dataclass
class Page:
    title: str
    lines: Callable[[int], list[Line]]  # at a width
    passes_keys: bool = False  # whether a key that is not its own closes it and goes to the screen beneath
    top: int = 0
    closed: bool = False

    def scroll(self, key: str) -> bool:
        """Whether the key was dealt with."""
        self.top = max(self.top + MOVES.get(key, 0), 0)
        passed = self.passes_keys and key not in MOVES and key not in CLOSE
        self.closed = passed or key in CLOSE
        return not passed

    def draw(self, width: int, height: int) -> list[Line]:
        lines, room = self.lines(width - 4), height - 3
        self.top = max(min(self.top, len(lines) - room), 0)
        more = len(lines) > room
        note = f"{self.top + 1}–{self.top + room} of {len(lines)}" if more else ""
        keys = [
            *([("j k", "scroll")] if more else []),
            ("Esc", "back" + ", or any key of the dashboard" * self.passes_keys),
        ]
        return [*box(lines[self.top :], width, height - 1, self.title, note=note, bold="brass"), hints(keys, width)]
