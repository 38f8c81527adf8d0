"""Showing how far a long job has got, while it holds up the screen's own drawing."""

import time

from rich.cells import set_cell_size

from factorum_core.model.text import printable
from factorum_tui.terminal import internals

INTERVAL = 0.1  # seconds between reports


class ProgressLine:
    """A report of progress over the terminal's last line, which is drawn afresh once the job is over."""

    def __init__(self, app: internals.QuietApp) -> None:
        self._app = app
        self._last_shown = 0.0

    def __call__(self, text: str) -> None:
        if time.monotonic() - self._last_shown < INTERVAL:
            return
        self._last_shown = time.monotonic()
        width, height = self._app.size
        self._app.write_now(f"\x1b[{height};1H\x1b[0;7m{set_cell_size(f' {printable(text)}', width - 1)}\x1b[0m")
        self._app.call_later(self._app.repaint)
