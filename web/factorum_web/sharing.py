"""Sharing from the dashboard: a server in a child process, and a link and QR code for each seat and the display."""

import subprocess
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import segno

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, Holder, Links
from factorum_saves.players import Feed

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
    """A running server, which ends with this program however that ends. Making one waits until it is listening."""

    def __init__(self, name: str, command: Sequence[str], address: str) -> None:
        """`command` starts a server that prints its address and lasts until its input closes."""
        self._feed, self._links = Feed.open_for_gm(name), Links.open(name)
        self._child = subprocess.Popen(
            [*command, "--host", address, "--", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # the dashboard's own Ctrl+C and Ctrl+Z are not for it
        )
        assert self._child.stdout
        line = "the server did not start"
        with self._child.stdout as output:
            for line in output:
                if line.startswith("http://"):
                    self.base = line.strip()
                    return
        self.stop()
        raise Refusal(line.strip().removeprefix("factorum: "))

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def invitations(self) -> list[Invitation]:
        """An invitation for each living character, and then one for the display."""
        names = {it.id: it.name for it in self._feed.board().characters} | {DISPLAY: "The display"}
        links = {holder: self._links.link(holder, self.base) for holder in names}
        return [Invitation(holder, names[holder], link, qr_lines(link)) for holder, link in links.items()]

    def revoke(self, holder: Holder) -> None:
        """End a link; `invitations` then has a new one in its place."""
        self._links.revoke(holder)

    def stop(self) -> None:
        assert self._child.stdin
        self._child.stdin.close()
        try:
            self._child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
