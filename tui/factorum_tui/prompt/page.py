"""A page of text that covers the screen and scrolls."""

from collections.abc import Callable

from factorum_tui.drawing.spans import FrameContents, Line, box, hints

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


class Page:
    def __init__(self, title: str, lines: Callable[[int], list[Line]], *, passes_keys: bool = False) -> None:
        self.title = title
        self.lines = lines  # at a width
        self.passes_keys = passes_keys  # whether a key that is not its own closes it and goes to the screen beneath
        self.top = 0
        self.closed = False

    def scroll(self, key: str) -> bool:
        """Whether the key was dealt with."""
        self.top = max(self.top + MOVES.get(key, 0), 0)
        passed = self.passes_keys and key not in MOVES and key not in CLOSE
        self.closed = passed or key in CLOSE
        return not passed

    def card(self, width: int, height: int) -> FrameContents:
        """The part that shows in so much room inside the frame."""
        lines = self.lines(width)
        self.top = max(min(self.top, len(lines) - height), 0)
        note = f"{self.top + 1}–{self.top + height} of {len(lines)}" if len(lines) > height else ""
        return FrameContents(self.title, lines[self.top : self.top + height], note)

    def hints(self, width: int, height: int) -> list[tuple[str, str]]:
        """Its keys, with so much room inside the frame."""
        back = ("Esc", "back, or any key of the dashboard" if self.passes_keys else "back")
        return [("j k", "scroll"), back] if len(self.lines(width)) > height else [back]

    def draw(self, width: int, height: int) -> list[Line]:
        """With its frame and its keys, for a screen that is one drawn board."""
        inside = width - 4, height - 3
        card = self.card(*inside)
        framed = box(card.lines, width, height - 1, card.title, note=card.note, focused=True)
        return [*framed, hints(self.hints(*inside), width)]


class BarePage(Page):
    """A page with no frame, so that a selection made with the mouse holds only the text."""

    remark = ""  # for the footer to open with

    def draw(self, width: int, height: int) -> list[Line]:
        room = height - 1
        card = self.card(width, room)
        scroll = [("j k", f"scroll ({card.note})")] if card.note else []
        remark = [(self.remark, "")] if self.remark else []
        keys = hints([*remark, ("Select", "with the mouse, to copy"), *scroll, ("Esc", "back")], width)
        return [*card.lines, *([] for _ in range(room - len(card.lines))), keys]
