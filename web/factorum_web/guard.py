"""Keeping other sites out: which Host and Origin are ours, and the headers that every response bears."""

import ipaddress
import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
PLAIN_HOST = re.compile(r"[a-z0-9.-]+(:[0-9]+)?", re.IGNORECASE)  # all that a policy can name
HEADERS = {
    # The path, and so the link, is never sent. Under no-referrer a form's Origin would be "null", as a stranger's can.
    "Referrer-Policy": "strict-origin",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def headers(checked_host: str) -> dict[str, str]:
    """A response's headers. The socket's address is named, since 'self' leaves it out before iOS 16 and Chromium 71."""
    sockets = f" ws://{checked_host} wss://{checked_host}" if PLAIN_HOST.fullmatch(checked_host) else ""
    return HEADERS | {"Content-Security-Policy": POLICY + sockets}


def _hostname(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _is_direct(hostname: str) -> bool:
    """Whether the host is a numeric address or localhost, which no other site can point at this machine."""
    try:
        ipaddress.ip_address(hostname)
    except ValueError:
        return hostname == "localhost"
    return True


def objection(connection: HTTPConnection, origins: Collection[str]) -> str | None:
    """Why a request is taken for another site's, if it is. `origins` are the sites that links were made for."""
    host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
    hostname = _hostname(f"//{host}")
    direct = _is_direct(hostname)
    if not direct and hostname not in map(_hostname, origins):
        return "No link was made for this address. The GM can make one with `factorum link --url`."
    reads = connection.scope.get("method") in ("GET", "HEAD")
    if (origin is None and reads) or origin in origins or (direct and origin == f"http://{host}"):
        return None
    return "This did not come from one of the campaign's own pages."
