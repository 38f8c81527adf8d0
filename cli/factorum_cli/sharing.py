"""Sharing from the dashboard, which is handed this function and itself imports no web code."""

import sys

from factorum_cli.networks import networks
from factorum_saves.links import LOOPBACK
from factorum_web.sharing import Sharing


def share(name: str, address: str | None = None) -> Sharing:
    """Find a campaign's server or start one, by default on the first of this machine's networks."""
    address = address or next((network.address for network in networks()), LOOPBACK)
    return Sharing(name, [sys.executable, "-P", "-m", "factorum_cli", "serve", "--attached"], address)
