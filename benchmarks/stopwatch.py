"""Timing a real program on a pseudo-terminal. Linux only, since memory and processor time are read from /proc."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import pyte

WIDTH, HEIGHT = 120, 40
QUIET = 0.12  # seconds of silence that end a repaint
PATIENCE = 15
ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Repaint(NamedTuple):
    start: float
    pieces: list[tuple[float, bytes]]  # the output, with the time at which each piece came

    @property
    def size(self) -> int:
        return sum(len(piece) for _, piece in self.pieces)

    @property
    def ms(self) -> float:
        """The time to the last byte, so that a frame which is painted twice is timed to the second."""
        return (self.pieces[-1][0] - self.start) * 1000 if self.pieces else 0

    @property
    def ms_to_complete(self) -> float:
        """The time until a blank terminal first held all the text that it came to rest with."""
        screen = pyte.Screen(WIDTH, HEIGHT)
        stream, seen = pyte.ByteStream(screen), []
        for arrival, piece in self.pieces:
            stream.feed(piece)
            seen.append((arrival, screen.display))
        return next((arrival - self.start) * 1000 for arrival, text in seen if text == screen.display)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


class Running:
    """A program that has come to rest after its launch, showing `words`."""

    def __init__(self, command: Sequence[str | Path], words: str, environment: Mapping[str, str], folder: Path) -> None:
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", HEIGHT, WIDTH, 0, 0))
        start = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=folder, start_new_session=True
        )
        os.close(slave)
        try:
            self.launch = self._repaint(start, words)
        except BaseException:
            self.close()
            raise

    def _repaint(self, start: float, words: str) -> Repaint:
        """Wait for the words, and then for silence."""
        pieces, last, shown = list[tuple[float, bytes]](), start, False
        while select.select([self._master], [], [], QUIET if shown else PATIENCE)[0] and last < start + PATIENCE:
            piece = os.read(self._master, 1 << 20)
            pieces.append((last := time.perf_counter(), piece))
            shown = shown or words.encode() in ESCAPES.sub(b"", b"".join(piece for _, piece in pieces))
        if not shown or last >= start + PATIENCE:
            raise TimeoutError(f"{self._process.args!r} never came to rest showing {words!r}")
        return Repaint(start, pieces)

    def after(self, cause: Callable[[], object], words: str = "") -> Repaint:
        start = time.perf_counter()
        cause()
        return self._repaint(start, words)

    def press(self, keys: str, words: str = "") -> Repaint:
        return self.after(lambda: os.write(self._master, keys.encode()), words)

    def idle(self, seconds: float) -> int:
        """How many bytes the program sends when left alone."""
        size, end = 0, time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0 and select.select([self._master], [], [], left)[0]:
            size += len(os.read(self._master, 1 << 20))
        return size

    def megabytes(self) -> float:
        resident = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return resident * os.sysconf("SC_PAGE_SIZE") / 1e6

    def processor_ms(self) -> float:
        """The processor time that the program has used so far, over all its threads."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
