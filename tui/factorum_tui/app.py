"""What every screen shares: one synchronous key router, following the save, and a calm way to fail."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen

from factorum_tui.drawing import palette
from factorum_tui.drawing.spans import Line, paragraphs
from factorum_tui.terminal import environment, internals, key_reader
from factorum_tui.terminal.windows import ConsoleParser
from factorum_tui.widgets.panel import Panel
from factorum_tui.widgets.stack import Stack

SMALLEST = Size(80, 24)
ONE_FRAME = 0.04
POLL_INTERVAL = 0.04  # seconds; polling costs a hundredth of a core, and works on every system and file system
THREAD_TURN = 0.0005  # seconds; at Python's usual 0.005, a frame waits for the thread that sends it


class Controller(Protocol):
    """All of a screen's state. Each key is dealt with whole before the next, so a burst acts like slow typing."""

    finished: bool

    @property
    def light(self) -> bool: ...
    @property
    def may_suspend(self) -> bool: ...
    @property
    def patience(self) -> float | None:
        """After how many seconds without a key to call `pause`, if at all."""

    def pause(self) -> None: ...
    def announce(self, key: str) -> bool: ...
    def press(self, key: str) -> None: ...
    def press_unseen(self, key: str) -> None:
        """Take a key while the terminal is too small to show what it does. The key may only quit."""

    def paste(self, text: str) -> None: ...
    def stamp(self) -> object: ...
    def follow(self) -> None: ...


def too_small(width: int, height: int) -> list[Line]:
    needed = f"Factorum needs a terminal of at least {SMALLEST.width}x{SMALLEST.height}; this one is {width}x{height}."
    return paragraphs([needed, "Keys do nothing until it is larger. Ctrl-C quits."], width)


class MainScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    BLANK = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """The only screen resumes once, at launch, when its styles have just been applied."""
        event.refresh_styles = False


class TerminalApp(internals.QuietApp, inherit_bindings=False, inherit_css=False):
    """Every key goes to the controller. The widgets only draw: none takes focus."""

    TITLE = "Factorum"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS_PATH = Path(__file__).with_name("factorum.tcss")

    def __init__(self, controller: Controller) -> None:
        environment.drop_misleading_variables()
        super().__init__(ansi_color="NO_COLOR" in os.environ)  # or Textual would paint black and white, not no colour
        self.leave_out_popups()
        self.controller = controller
        self._redraw_queued = False
        self._keys_pressed = 0
        self._stamp: object = None
        self._terminal = Size(0, 0)
        # Assigning the first theme would have Textual parse and apply the stylesheet a second time.
        self.set_reactive(App.theme, self._wanted_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            internals.replace_windows_parser(ConsoleParser)
            return super().get_driver_class()
        from factorum_tui.terminal.posix import PosixDriver  # which cannot be imported on Windows

        return PosixDriver

    def get_default_screen(self) -> Screen[None]:
        return MainScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The themes use none of the terminal's own colours, so there is nothing to convert."""
        return super().get_line_filters() if self.no_color else []

    def compose(self) -> ComposeResult:
        yield Panel(id="too-small")
        yield Stack(*self.compose_screen(), id="whole")

    def compose_screen(self) -> ComposeResult:
        """The widgets of this screen."""
        raise NotImplementedError

    def update_screen(self, size: Size) -> None:
        """Bring the widgets up to date with the controller."""
        raise NotImplementedError

    def _wanted_theme(self) -> str:
        """The name of the theme that the controller wants, which is registered here if need be."""
        name = palette.PLAIN if self.no_color else "parchment" if self.controller.light else "phosphor"
        if name != self.theme:
            self.register_theme(palette.theme(name))
        return name

    @property
    def _cramped(self) -> bool:
        width, height = self._terminal or self.size
        return width < SMALLEST.width or height < SMALLEST.height

    def redraw(self) -> None:
        self._redraw_queued = False
        if self.controller.finished:
            self.exit()
            return
        self.theme = self._wanted_theme()
        message = self.query_one("#too-small", Panel)
        message.display, self.query_one("#whole").display = self._cramped, not self._cramped
        if self._cramped:
            message.show(too_small)
        else:
            self.update_screen(self._terminal or self.size)

    def _queue_redraw(self) -> None:
        if not self._redraw_queued:
            self._redraw_queued = self.call_later(self._redraw_if_still_queued)

    def _redraw_if_still_queued(self) -> None:
        if self._redraw_queued:
            self.redraw()

    def _poll(self) -> None:
        """Notice that a program has saved. Following it joins the queue of keys."""
        if (stamp := self.controller.stamp()) != self._stamp:
            self._stamp = stamp
            self.call_later(self.follow)

    def follow(self) -> None:
        self.controller.follow()
        self._queue_redraw()

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        if not self.is_headless:
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self.exit))
        self.redraw()

    def on_ready(self) -> None:
        gc.enable()
        self.set_interval(POLL_INTERVAL, self._poll)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if (key := key_reader.name(event)) and not self.controller.finished:
                await self._press(key)
                self._queue_redraw()
        elif isinstance(event, events.Paste):
            if not self._cramped:
                self.controller.paste(event.text)
                self._queue_redraw()
        elif not isinstance(event, events.AppFocus | events.AppBlur):  # which would repaint the screen for nothing
            if isinstance(event, events.Resize) and event.size != self._terminal:
                self._terminal = event.size
                self._queue_redraw()
            elif isinstance(event, Driver.SignalResume):
                self.repaint()
            await super().on_event(event)

    async def _press(self, key: str) -> None:
        controller = self.controller
        if key == "ctrl+c":
            controller.finished = True
        elif key == "ctrl+l":
            self.repaint()
        elif key == "ctrl+z":
            if controller.may_suspend and not self.is_headless:
                environment.suspend()
        elif self._cramped:
            controller.press_unseen(key)
        else:
            if controller.announce(key):
                self.redraw()
                await asyncio.sleep(ONE_FRAME)  # the screen paints; later keys wait their turn in the queue
            controller.press(key)
        self._keys_pressed += 1
        if controller.patience is not None:  # the call joins the queue of keys, behind any that came meanwhile
            asyncio.get_running_loop().call_later(controller.patience, self.call_later, self._pause, self._keys_pressed)

    def _pause(self, keys_pressed: int) -> None:
        if keys_pressed == self._keys_pressed:
            self.controller.pause()
            self._queue_redraw()

    def run_in_terminal(self) -> None:
        gc.disable()  # until the first frame is out: nearly all that is made before it lasts
        sys.setswitchinterval(THREAD_TURN)
        self.run(mouse=False)
        if self.crash:
            raise self.crash
