"""This machine's private networks, on one of which a campaign is shared. Nothing is sent to find them."""

import ipaddress
import re

import ifaddr

from factorum_saves.store import preferences
from factorum_saves.store.home import Home
from factorum_saves.store.preferences import Network

HOME_RANGES = [ipaddress.ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
VIRTUAL = re.compile(  # by its name on Linux and macOS, and by its driver's description on Windows
    r"^(br-|bridge|docker|lxc|tap|tun|utun|vbox|veth|vir|vm|wg|zt)|virtual|vpn|tunnel|hyper-v|zerotier", re.IGNORECASE
)


def networks() -> list[Network]:
    """First the adapter that the GM last picked, even at a new address; then the likeliest to be the table's."""
    picked = preferences.load(Home()).network
    ranked = [
        ((name != picked.adapter, ip != picked.address, bool(VIRTUAL.search(name)), rank), Network(name, ip))
        for name, ip in ((adapter.nice_name, entry.ip) for adapter in ifaddr.get_adapters() for entry in adapter.ips)
        for rank, block in enumerate(HOME_RANGES)
        if isinstance(ip, str) and ipaddress.ip_address(ip) in block
    ]
    return [network for _, network in sorted(ranked)]
