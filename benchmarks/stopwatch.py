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

WIDTH, HEIGHT = 120, 40
QUIET = 0.12  # seconds of silence that end a repaint
PATIENCE = 15
ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Repaint(NamedTuple):
    ms: float  # to its last byte
    size: int


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


class Running:
    """A program, from its first frame, which is the one that shows `words`."""

    def __init__(self, command: Sequence[str | Path], words: str, environment: Mapping[str, str], folder: Path) -> None:
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", HEIGHT, WIDTH, 0, 0))
        start = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=environment, cwd=folder, start_new_session=True
        )
        os.close(slave)
        try:
            self.first_frame = self._repaint(start, words)
        except BaseException:
            self.close()
            raise

    def _repaint(self, start: float, words: str) -> Repaint:
        """Wait for the words, and then for silence, so that a frame which is painted twice is timed to the second."""
        data, last, shown = b"", start, False
        while select.select([self._master], [], [], QUIET if shown else PATIENCE)[0] and last < start + PATIENCE:
            data += os.read(self._master, 1 << 20)
            last = time.perf_counter()
            shown = shown or words.encode() in ESCAPES.sub(b"", data)
        if not shown or last >= start + PATIENCE:
            raise TimeoutError(f"{self._process.args!r} never came to rest showing {words!r}")
        return Repaint((last - start) * 1000, len(data))

    def after(self, cause: Callable[[], object], words: str = "") -> Repaint:
        start = time.perf_counter()
        cause()
        return self._repaint(start, words)

    def press(self, keys: str, words: str = "") -> Repaint:
        return self.after(lambda: os.write(self._master, keys.encode()), words)

    def idle(self, seconds: float) -> int:
        """How many bytes it sends when left alone."""
        size, end = 0, time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0 and select.select([self._master], [], [], left)[0]:
            size += len(os.read(self._master, 1 << 20))
        return size

    def megabytes(self) -> float:
        resident = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return resident * os.sysconf("SC_PAGE_SIZE") / 1e6

    def processor_ms(self) -> float:
        """So far, over all its threads."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e6

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
