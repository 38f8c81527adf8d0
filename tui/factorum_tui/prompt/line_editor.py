"""One line of text being typed."""

import re

from rich.cells import cell_len

from factorum_core.language.tokens import MAX_LINE
from factorum_core.model.text import UNSAFE
from factorum_tui.drawing.spans import Line, styled

WORD_KEYS = ("ctrl+left", "ctrl+right", "ctrl+backspace", "ctrl+delete")


class LineEditor:
    def __init__(self, text: str = "", *, selected: bool = False) -> None:
        self.text = text
        self.caret = len(text)
        self.selected = selected  # an old value, which typing replaces and any editing key keeps

    def insert(self, text: str) -> None:
        """A paste's line breaks become spaces. One too long for any field is kept just too long, to be refused."""
        if self.selected:
            self.text, self.caret, self.selected = "", 0, False
        text = UNSAFE.sub("", re.sub(r"[\t\r\n]+", " ", text[: MAX_LINE + 1].strip("\r\n")))
        text = (text if self.text else text.lstrip())[: MAX_LINE + 1 - len(self.text)]
        self._replace(self.caret, self.caret, text)

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text, self.caret = self.text[:start] + text + self.text[end:], start + len(text)

    def _word_start(self) -> int:
        return self.text[: self.caret].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        _, space, beyond = self.text[self.caret :].lstrip().partition(" ")
        return len(self.text) - len(space + beyond)

    def press(self, key: str) -> None:
        caret, self.selected = self.caret, self.selected and len(key) == 1
        match key:
            case "backspace":
                self._replace(max(caret - 1, 0), caret)
            case "delete":
                self._replace(caret, caret + 1)
            case "ctrl+backspace" | "ctrl+w":
                self._replace(self._word_start(), caret)
            case "ctrl+delete":
                self._replace(caret, self._word_end())
            case "ctrl+u":
                self._replace(0, caret)
            case "ctrl+k":
                self._replace(caret, len(self.text))
            case "left":
                self.caret = max(caret - 1, 0)
            case "right":
                self.caret = min(caret + 1, len(self.text))
            case "ctrl+left":
                self.caret = self._word_start()
            case "ctrl+right":
                self.caret = self._word_end()
            case "home" | "ctrl+a":
                self.caret = 0
            case "end" | "ctrl+e":
                self.caret = len(self.text)
            case _ if len(key) == 1:
                self.insert(key)

    def draw(self, width: int, *, masked: bool = False) -> Line:
        """Scrolled so that the caret shows. The caret does not blink, so an idle screen sends nothing."""
        if masked and self.text:  # one dot for each digit would tell a short voyage from a long one
            return LineEditor("••").draw(width)
        text = self.text
        before = text[max(self.caret - width, 0) : self.caret]
        while before and cell_len(before) > width - 3:
            before = before[1:]
        after = text[self.caret : self.caret + width]
        cut = "…" if len(before) < self.caret else ""
        return (
            styled(cut, "dim")
            + styled(before, "inverse" if self.selected else "strong")
            + (styled(after[0], "inverse") + styled(after[1:], "strong") if after else styled("█", "brass"))
        )
