"""A real program on a pseudo-terminal, with a model of its screen. POSIX only."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    connected = []  # all are read during a wait: ssh passes on no key while its own output is unread

    def __init__(self, *command, size=(80, 24), env=None, hangs_up=True):
        """Without `hangs_up` the terminal is not the program's controlling one, so closing it sends no signal."""
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.master, self.slave = os.openpty()
        self.connected.append(self)
        self.resize(*size)
        self.first_settings = self.settings
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "COLORTERM")}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color"} | (env or {}),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if hangs_up else None,
        )

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def settings(self):
        return termios.tcgetattr(self.slave)

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def read(self, quiet):
        """All that the program sends until it has been silent for `quiet` seconds."""
        data = b""
        while select.select([self.master], [], [], quiet)[0]:
            data += os.read(self.master, 65536)
        self.output += data
        self._stream.feed(data.replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b""))  # pyte predates these two
        return data

    def wait_until(self, holds, failure="it never came about", patience=30):
        deadline = time.monotonic() + patience
        while not holds():
            assert time.monotonic() < deadline, f"{failure}:\n{self.text}"
            for terminal in self.connected:
                terminal.read(0)
            self.read(0.02) if self.master else time.sleep(0.02)
        return self

    def wait_for(self, words, patience=30):
        return self.wait_until(lambda: words in self.text, f"{words!r} never showed", patience)

    def wait_out(self, words):
        return self.wait_until(lambda: words not in self.text, f"{words!r} never went")

    def exit_status(self, patience=30):
        self.wait_until(lambda: self.process.poll() is not None, "the program is still running", patience)
        if self.master:
            self.read(0)
        return self.process.returncode

    def drop(self):
        """The far end goes away."""
        self.connected.remove(self)
        os.close(self.master)
        self.master = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        if self.master:
            self.drop()
        os.close(self.slave)
