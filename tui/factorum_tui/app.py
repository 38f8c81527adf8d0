"""What every screen shares: one synchronous key router, following the save, and a calm way to fail."""

import asyncio
import signal
import sys
from typing import Protocol

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Size

from factorum_tui.drawing import palette
from factorum_tui.drawing.spans import Line, paragraphs
from factorum_tui.terminal import key_reader
from factorum_tui.terminal.watcher import watch
from factorum_tui.widgets.panel import Painter, Panel

SMALLEST = Size(80, 24)
ONE_FRAME = 0.04


class Controller(Protocol):
    """All of a screen's state. Each key is dealt with whole before the next, so a burst acts like slow typing."""

    finished: bool

    @property
    def light(self) -> bool: ...
    def announce(self, key: str) -> bool: ...
    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def stamp(self) -> object: ...
    def follow(self) -> None: ...


def too_small(width: int, height: int) -> list[Line]:
    return paragraphs(
        [f"Factorum needs a terminal of at least {SMALLEST.width}x{SMALLEST.height}; this one is {width}x{height}."],
        width,
    )


class TerminalApp(App[None], inherit_bindings=False):
    """One panel fills the screen, and only draws: it takes no focus and no keys."""

    TITLE = "Factorum"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = "Screen { overflow: hidden hidden; } Panel { width: 100%; height: 100%; }"

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.crash: Exception | None = None
        self._panel = Panel()
        self._look = ""
        self._palette: palette.Palette = {}
        self._redraw_queued = False
        self._terminal = Size(0, 0)
        self._choose_look()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from factorum_tui.terminal.posix import PosixDriver

        return PosixDriver

    def compose(self) -> ComposeResult:
        yield self._panel

    def draw(self, size: Size) -> Painter:
        """What is to fill the screen."""
        raise NotImplementedError

    def _choose_look(self) -> None:
        look = palette.PLAIN if self.no_color else "parchment" if self.controller.light else "phosphor"
        if look != self._look:
            self._look, self._palette = look, palette.palette(look)
            self.register_theme(palette.theme(look))
            self.theme = look

    def redraw(self) -> None:
        self._redraw_queued = False
        if self.controller.finished:
            self.exit()
            return
        self._choose_look()
        size = self._terminal or self.size
        cramped = size.width < SMALLEST.width or size.height < SMALLEST.height
        self._panel.show((too_small if cramped else self.draw(size))(*size), size, self._palette)

    def _queue_redraw(self) -> None:
        if not self._redraw_queued:
            self._redraw_queued = self.call_later(self.redraw)

    def follow(self) -> None:
        self.controller.follow()
        self._queue_redraw()

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        self._stop_watching = watch(self.controller.stamp, lambda: self.call_later(self.follow))
        if not self.is_headless:
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self.exit))
        self.redraw()

    def on_unmount(self) -> None:
        self._stop_watching()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in key_reader.names(event):
                if key == "ctrl+c":
                    self.controller.finished = True
                elif not self.controller.finished:
                    if self.controller.announce(key):
                        self.redraw()
                        await asyncio.sleep(ONE_FRAME)  # the screen paints; later keys wait their turn in the queue
                    self.controller.press(key)
            self._queue_redraw()
        elif isinstance(event, events.Paste):
            self.controller.paste(event.text)
            self._queue_redraw()
        elif not isinstance(event, events.AppFocus | events.AppBlur):  # which would repaint the screen for nothing
            if isinstance(event, events.Resize) and event.size != self._terminal:
                self._terminal = event.size
                self._queue_redraw()
            await super().on_event(event)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's own report of a crash prints local variables, secrets among them."""

    def run_in_terminal(self) -> None:
        self.run(mouse=False)
        if self.crash:
            raise self.crash
