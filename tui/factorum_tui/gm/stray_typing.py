"""Telling a word that is typed with no field open from the keys of the dashboard.

Any character that is not a key gives typing away. A key whose effect cannot be taken back, such as showing secrets to
the table, waits a moment first to see whether a word follows.
"""

from factorum_tui.prompt.line_editor import WORD_KEYS
from factorum_tui.terminal.keyboard import LAYOUT_HINT, WORD_GAP, is_foreign_letter
from factorum_tui.widgets.alerts import Alert

WAITS = {"v": 0.3, "V": WORD_GAP, "q": WORD_GAP, "T": WORD_GAP}  # seconds; a peek has to feel instant
SECOND_LETTERS = frozenset("aeiouyhlrAEIOUYHLR")  # of the words that begin with those keys
END_OF_TYPING = 2.0  # seconds without a key
TYPING = "That looks like typing, and no field is open."


class StrayTyping:
    def __init__(self) -> None:
        self.waiting_key = ""
        self._reason = ""  # why keys are being ignored, while they are

    @property
    def active(self) -> bool:
        return bool(self._reason)

    @property
    def patience(self) -> float | None:
        return END_OF_TYPING if self.active else WAITS.get(self.waiting_key)

    def begin(self, key: str) -> None:
        self.waiting_key = ""
        self._reason = LAYOUT_HINT if is_foreign_letter(key) else TYPING

    def end(self) -> None:
        self._reason = ""

    def swallows(self, key: str) -> bool:
        """Whether the key is more of the typing, or the Enter or Esc that ends it. Any other key ends it and acts."""
        if not self.active:
            return False
        if len(key) == 1 or key in ("backspace", *WORD_KEYS):
            return True
        self.end()
        return key in ("enter", "escape")

    def release(self) -> str:
        """The key that was waiting, if there was one."""
        waiting_key, self.waiting_key = self.waiting_key, ""
        return waiting_key

    def alerts(self) -> list[Alert]:
        return [Alert(self._reason, "Esc goes on")] if self.active else []
