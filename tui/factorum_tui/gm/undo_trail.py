"""The notice of an undo or a redo. One stray letter can cause either, so it stays until it is dealt with."""

from factorum_tui.gm.notices import Notice
from factorum_tui.widgets.alerts import Alert


class UndoTrail:
    def __init__(self) -> None:
        self.steps: list[str] = []
        self._notice: Notice | None = None  # the one that told of the latest step, if it was this dashboard's
        self._line_ended = False

    def add(self, message: str, notice: Notice | None = None) -> None:
        self.steps.append(message)
        self._notice, self._line_ended = notice, False

    def clear(self) -> None:
        self.steps.clear()

    def end_line(self) -> None:
        """Note an Enter or Esc, after which keys are no part of a word that undid something."""
        self._line_ended = True

    def committed(self) -> None:
        """Clear the notice after a new step, unless the same stray word and its Enter may have made both."""
        if self._line_ended:
            self.clear()

    def alerts(self, showing: Notice | None, *, esc_clears: bool) -> list[Alert]:
        shown_already = showing is not None and showing is self._notice and len(self.steps) == 1
        if shown_already or not self.steps:
            return []
        notes = [f"and {len(self.steps) - 1} before"] if len(self.steps) > 1 else []
        if esc_clears:
            notes.append("Esc clears")
        return [Alert(self.steps[-1], " · ".join(notes))]
