"""Sharing from the dashboard: a server in a child process, and a link and QR code for each seat and the display."""

import ipaddress
import subprocess
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import ifaddr
import segno

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, Holder, Links
from factorum_saves.shared_feed import SharedFeed

HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "lxc", "tap", "tun", "utun", "vbox", "veth", "vir", "vm", "wg", "zt")
QUIET_ZONE = 2  # modules; with it a code is 19 lines high, and fits a terminal of 24
HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
PATIENCE = 5  # seconds for the server to stop


class Invitation(NamedTuple):
    holder: Holder
    name: str
    link: str
    code: list[str]  # to be drawn in black on white


def addresses() -> list[str]:
    """This machine's addresses on private networks, the table's likeliest first. Nothing is sent to find them."""
    found = [
        (adapter.nice_name.casefold().startswith(VIRTUAL), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(each.ip, str) and ipaddress.ip_address(each.ip) in network
    ]
    return [address for _, _, address in sorted(found)]


def qr_lines(text: str) -> list[str]:
    """A QR code, two rows of it to a line."""
    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=QUIET_ZONE)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(HALF_BLOCKS[cell] for cell in zip(upper, lower, strict=True)) for upper, lower in pairs]


class Sharing:
    """A running server, which ends with this program however that ends. Making one waits until it is listening."""

    def __init__(self, name: str, command: Sequence[str], address: str | None = None) -> None:
        """`command` starts a server that prints its address and lasts until its input closes."""
        address = address or next(iter(addresses()), None)
        if address is None:
            raise Refusal("this machine is on no private network; join the table's Wi-Fi, or use `factorum serve`")
        self._feed, self._links = SharedFeed.open(name), Links.open(name)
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
        """For each living character, and then the display."""
        names = {who.id: who.name for who in self._feed.board().characters} | {DISPLAY: "The display"}
        links = {holder: self._links.link(holder, self.base) for holder in names}
        return [Invitation(holder, names[holder], link, qr_lines(link)) for holder, link in links.items()]

    def revoke(self, holder: Holder) -> None:
        """End a link; `invitations` then has a new one in its place."""
        self._links.revoke(holder)

    def stop(self) -> None:
        assert self._child.stdin
        self._child.stdin.close()
        try:
            self._child.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
