"""Standard streams that may be closed, full or a broken pipe.

A command that has saved exits with 0 even if it cannot say so, or a script would run it again. A command that only
prints, and cannot, exits with 1.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, Any, TextIO, cast

import click
from msgspec import Struct

from factorum_saves.store.errors import reason

READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class PrintOutcome(Struct):
    failure: OSError | None = None  # the first write that failed
    saved: bool = False


class GuardedStream:
    """A wrapper round a stream, which records a failed write instead of raising it."""

    def __init__(self, stream: IO[Any], outcome: PrintOutcome, missing: bool) -> None:
        self._stream = stream
        self._missing = missing  # the program was started without this stream
        self.outcome = outcome

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "GuardedStream":
        return GuardedStream(cast("TextIO", self._stream).buffer, self.outcome, self._missing)

    def write(self, data: Any) -> int:
        with self._recording():
            self._stream.write(data)
            if data and self._missing:
                raise OSError(errno.EBADF, "standard output is closed")
        return len(data)

    def flush(self) -> None:
        with self._recording():
            self._stream.flush()

    @contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.outcome.failure = self.outcome.failure or error
            # What is still in the buffer must go somewhere, or Python fails on it again as it exits.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())


def _guard(stream: Any, outcome: PrintOutcome, stack: ExitStack) -> TextIO:
    missing = stream is None
    if missing:
        stream = stack.enter_context(open(os.devnull, "w"))  # noqa: PTH123, SIM115
    stream.reconfigure(encoding="utf-8", errors="replace")
    return cast("TextIO", GuardedStream(stream, outcome, missing))


@contextmanager
def guarded() -> Iterator[None]:
    """Run the program with UTF-8 output that never raises, and fail at the end if what it printed was lost."""
    outcome = PrintOutcome()
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_guard(sys.stdout, outcome, stack)))
        stack.enter_context(redirect_stderr(_guard(sys.stderr, PrintOutcome(), stack)))
        try:
            yield
        except SystemExit as ending:
            sys.stdout.flush()
            if ending.code or outcome.saved or outcome.failure is None:
                raise
            if outcome.failure.errno not in READER_LEFT:  # `| head` has read all that it wants
                click.echo(f"factorum: could not print: {reason(outcome.failure)}", err=True)
            raise SystemExit(1) from None


def mark_saved() -> None:
    """Note that the command's work is on disk, so that it succeeds whatever becomes of its output."""
    cast("GuardedStream", sys.stdout).outcome.saved = True
