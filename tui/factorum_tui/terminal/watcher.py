"""Noticing that another program has saved."""

import threading
from collections.abc import Callable

INTERVAL = 0.04


def watch(stamp: Callable[[], object], changed: Callable[[], object]) -> Callable[[], None]:
    """Call `changed`, from a thread, at the start and whenever `stamp` differs. Returns the way to stop.

    Polling two file stamps costs less than a hundredth of a core, and works on every system and file system.
    """
    stopped = threading.Event()

    def poll() -> None:
        last: object = None
        while not stopped.wait(INTERVAL):
            if (now := stamp()) != last:
                last = now
                changed()

    threading.Thread(target=poll, daemon=True).start()
    return stopped.set
