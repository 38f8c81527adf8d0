"""Every use of Textual's private names. This is the file to check when Textual is upgraded."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from rich.console import RenderableType
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.content import Content
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget


class QuietApp(App[None], inherit_bindings=False):
    """An app that sends no frame twice, and keeps a crash for its caller to report."""

    crash: Exception | None = None
    _last_sent = ""

    def leave_out_popups(self) -> None:
        """Mount no widgets for tooltips and toasts, which nothing here shows."""
        self._disable_tooltips = self._disable_notifications = True

    def repaint(self) -> None:
        """Send the whole screen, even if the terminal should have it already."""
        self._last_sent = ""
        self.refresh()

    def write_now(self, text: str) -> None:
        """Send text to the terminal without waiting for a frame."""
        if self._driver:
            self._driver.write(text)
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual would send its first frame three times: 55 kB in place of 18 at 120x40."""
        if isinstance(renderable, CompositorUpdate) and not self._batch_count:
            sent, self._last_sent = self._last_sent, renderable.render_segments(self.console)
            if sent == self._last_sent:
                return
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's own report of a crash prints local variables, secrets among them."""


def _raise(error: Exception) -> None:
    raise error


class ReportingDriver(Driver):
    """A driver that makes a fault in the input thread a crash like any other. Textual's would leave it unreported."""

    def run_input_thread(self) -> None:
        raise NotImplementedError

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:
            self._app.call_later(_raise, error)


def parse_sequence(sequence: str) -> list[Message]:
    """The events for one character or one whole escape sequence."""
    return list(XTermParser().feed(sequence))


def replace_windows_parser(make_parser: Callable[..., object]) -> None:
    """Replace the parser of the Windows input thread, which has no hook for that."""
    win32: Any = import_module("textual.drivers.win32")
    win32.XTermParser = make_parser


def label_border(widget: Widget, title: Content, subtitle: Content) -> None:
    """Set the border's labels and repaint nothing. The public setters repaint the whole widget, at several kB a key."""
    widget._border_title = title
    widget._border_subtitle = subtitle


def mark_painted(widget: Widget) -> None:
    """Unmark a resized widget that Textual has painted, or its next small change would send all of it again."""
    widget._repaint_regions.clear()
