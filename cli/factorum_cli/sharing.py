"""Sharing from the dashboard, which is handed this function and itself imports no web code."""

import sys

from factorum_cli.networks import networks
from factorum_core.model.errors import Refusal
from factorum_web.sharing import Sharing


def share(name: str, address: str | None = None) -> Sharing:
    """Start a campaign's server, by default on the first of this machine's networks."""
    address = address or next((network.address for network in networks()), None)
    if address is None:
        raise Refusal("this machine is on no private network; join the table's Wi-Fi, or use `factorum serve`")
    return Sharing(name, [sys.executable, "-P", "-m", "factorum_cli", "serve", "--attached"], address)
