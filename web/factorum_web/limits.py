"""How much a browser may ask of the server. The manual states each of these."""

import time
from collections.abc import Callable

REQUEST_BYTES = 16_000  # of a request's address and headers, and again of its body
MESSAGE_BYTES = 100  # from an open page, which only ever asks whether the server is still there
ANSWERS = 60  # in one form
REQUEST_SECONDS = 10  # to send a request
BURST, PER_SECOND = 100, 10  # requests and messages, for each link
PAGES_A_LINK, PAGES = 20, 120  # open at once
CONNECTIONS = 200  # under the 256 open files that macOS allows a program


class Allowance:
    """A token bucket: a burst may be spent at once, and comes back at a steady rate."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left, self._counted = float(BURST), clock()

    def spend(self) -> bool:
        now = self._clock()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * PER_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
