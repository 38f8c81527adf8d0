"""Input on Linux and macOS, where a terminal can be at the far end of a link that drops."""

import os
import select
import termios
import tty

from textual.drivers.linux_driver import LinuxDriver

from factorum_tui.terminal.internals import ReportingDriver
from factorum_tui.terminal.key_reader import SILENCE, KeyReader


class PosixDriver(ReportingDriver, LinuxDriver):
    def run_input_thread(self) -> None:
        reader = KeyReader(erase=termios.tcgetattr(self.fileno)[tty.CC][termios.VERASE])
        while not self.exit_event.is_set():
            ready, _, _ = select.select([self.fileno], [], [], SILENCE)
            for event in reader.feed(self._read()) if ready else reader.silence():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 65536):
                return data
        except OSError:
            pass
        # The terminal is gone. There is nothing to restore, an orderly exit would block on writing to it, and
        # nothing is lost: a save is atomic, and the system frees its lock.
        os._exit(1)
