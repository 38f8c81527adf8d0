"""Keeping the garbage collector away from what lasts as long as the program."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 10_000  # at the usual 700, reading one save sets off a dozen


def collect_less() -> None:
    """Collect garbage seldom while the program runs, and not at all as it ends."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def lasting_imports() -> Iterator[None]:
    """Never search the modules imported in this block for garbage, since they last as long as the program."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
