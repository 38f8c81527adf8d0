"""Sharing from the dashboard: a server, found or started, and a link and QR code for each seat and the display."""

import subprocess
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import msgspec
import segno

from factorum_core.model.errors import Refusal
from factorum_saves.links import Holder, Links, cautions, holders, origin_of
from factorum_saves.servers import Listening, running, serving

QUIET_ZONE = 4  # modules, as the standard asks; with it a code is 21 lines high
HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
STOP_SECONDS = 5


class Invitation(NamedTuple):
    holder: Holder
    name: str
    link: str
    code: list[str]  # to be drawn in black on white


def qr_lines(text: str) -> list[str]:
    """A QR code, two rows of it to a line."""
    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=QUIET_ZONE)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(HALF_BLOCKS[cell] for cell in zip(upper, lower, strict=True)) for upper, lower in pairs]


class Sharing:
    """A campaign's server: one that was already running, or else a child that ends with this program however that ends.

    Making one waits until it is listening. `command` is `serve --attached`, and `address` this machine's at the table.
    """

    def __init__(self, name: str, command: Sequence[str], address: str) -> None:
        self._links = Links.open(name)
        self._child: subprocess.Popen[bytes] | None = None
        self._server = serving(self._links.name) or self._start([*command, "--host", address, "--", name])
        self.table_address, self.is_own = self._server.base(address), self._child is not None

    def _start(self, command: Sequence[str]) -> Listening:
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # the dashboard's own Ctrl+C and Ctrl+Z are not for it
        )
        assert self._child.stdout
        with self._child.stdout as output:
            answer = msgspec.json.decode(output.readline() or '"the server did not start"', type=Listening | str)
        if isinstance(answer, Listening):
            return answer
        self.stop()
        raise Refusal(answer)

    @property
    def running(self) -> bool:
        return self._child.poll() is None if self._child else self._server in running()

    @property
    def public_address(self) -> str:
        return self._links.read().address

    def check_address(self, base: str) -> object:
        return origin_of(base.strip())

    def remember(self, base: str) -> None:
        self._links.remember(base)

    def short_link(self, base: str) -> str:
        return self._links.short_link(base)

    def revoke(self, holder: Holder) -> None:
        """End a link; `invitations` then has a new one in its place."""
        self._links.revoke(holder)

    def invitations(self, base: str) -> list[Invitation]:
        names = holders(self._links.name)
        links = {holder: self._links.link(holder, base) for holder in names}
        return [Invitation(holder, names[holder], link, qr_lines(link)) for holder, link in links.items()]

    def cautions(self, base: str) -> list[str]:
        tunnel = [f"Your tunnel must be running, and lead to port {self._server.port}."]
        return cautions(self._links.name, base) + (tunnel if base != self.table_address else [])

    def stop(self) -> None:
        """Stop the server, if it is this program's."""
        if self._child and self._child.stdin:
            self._child.stdin.close()
            try:
                self._child.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._child.kill()
                self._child.wait()
