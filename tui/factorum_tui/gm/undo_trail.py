"""The notice of an undo or a redo. One stray letter can cause either, so it stays until it is dealt with."""

from factorum_tui.widgets.alerts import Alert


class UndoTrail:
    def __init__(self) -> None:
        self.steps: list[str] = []
        self._line_ended = False

    def add(self, told: str) -> None:
        self.steps.append(told)
        self._line_ended = False

    def clear(self) -> None:
        self.steps.clear()

    def end_line(self) -> None:
        """Enter or Esc has been dealt with, so what follows is no part of a word that undid something."""
        self._line_ended = True

    def committed(self) -> None:
        """A new step replaces the notice, unless the same stray word and its Enter may have made both."""
        if self._line_ended:
            self.clear()

    def alerts(self, *, esc_clears: bool) -> list[Alert]:
        if not self.steps:
            return []
        notes = [f"and {len(self.steps) - 1} before"] if len(self.steps) > 1 else []
        if esc_clears:
            notes.append("Esc clears")
        return [Alert(self.steps[-1], " · ".join(notes))]
