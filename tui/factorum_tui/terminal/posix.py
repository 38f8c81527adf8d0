"""Input on Linux and macOS, where a terminal can be at the far end of a link that drops."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

from factorum_tui.terminal.key_reader import KeyReader

SILENCE = 0.05


def _raise(error: Exception) -> None:
    raise error


class PosixDriver(LinuxDriver):
    def _run_input_thread(self) -> None:
        """A fault here is a crash like any other. Textual's own handler would leave it unreported."""
        try:
            self.run_input_thread()
        except Exception as error:
            self._app.call_later(_raise, error)

    def run_input_thread(self) -> None:
        reader = KeyReader()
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
