"""The secret links with which browsers open a seat or the display.

They have a file of their own, which undo, backups and exports never touch, so nothing can bring back a revoked one.
"""

import base64
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import idna
import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted
from factorum_saves.store import files
from factorum_saves.store.campaign import Stamp, stamp
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

FILE = "links.json"
DISPLAY = "display"
DEFAULT_PORT = 8040
TOKEN_BYTES = 16
USUAL_PORTS = {"http": 80, "https": 443}

Holder = str
"""The owner of a link: a character's id, or `DISPLAY`."""


class Issued(msgspec.Struct, forbid_unknown_fields=True):
    tokens: dict[Holder, str] = {}
    origins: list[str] = []  # the sites that links were made for, which the server therefore answers as

    def holder(self, token: str) -> Holder | None:
        given = token.encode(errors="replace")
        return next((who for who, own in self.tokens.items() if secrets.compare_digest(own.encode(), given)), None)


def origin_of(base: str) -> str:
    """The site of a base address, as a browser writes it in an Origin header."""
    with suppress(ValueError):
        parts = urlsplit(base)
        plain = base.isprintable() and not set(base) & set(" ?#\\") and "@" not in parts.netloc
        if plain and parts.scheme in USUAL_PORTS and parts.hostname:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else _ascii_host(parts.netloc.partition(":")[0])
            port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise Refusal(f"{quoted(base)} is not an address like https://example.org or http://192.168.1.20:{DEFAULT_PORT}")


def _ascii_host(typed: str) -> str:
    """A host's name as browsers send it. Python's own `idna` codec follows an older standard, which loses ß and ς."""
    return typed.lower() if typed.isascii() else idna.encode(typed, uts46=True).decode()


def _new_token() -> str:
    """A link's secret part, in lower case and without punctuation, since it may be typed on a television."""
    return base64.b32encode(secrets.token_bytes(TOKEN_BYTES)).decode().rstrip("=").lower()


class Links:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE

    @classmethod
    def open(cls, name: str) -> "Links":
        return cls(Home().open(name).folder)

    def stamp(self) -> Stamp:
        return stamp(self._path)

    def read(self) -> Issued:
        """The links issued so far. A damaged file opens nothing, and the next link starts it afresh."""
        with explained("read the links"):
            try:
                return msgspec.json.decode(self._path.read_bytes(), type=Issued)
            except (FileNotFoundError, msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
                return Issued()

    @contextmanager
    def _editing(self) -> Iterator[Issued]:
        with explained("save the links"), files.locked(self._path.parent):
            files.sweep(self._path.parent, self._path.name)
            issued = self.read()
            before = msgspec.json.encode(issued)
            yield issued
            if (after := msgspec.json.encode(issued)) != before:
                files.write(self._path, after)

    def link(self, holder: Holder, base: str) -> str:
        """The holder's link under this base address. Its secret part is the same until it is revoked."""
        origin = origin_of(base)
        with self._editing() as issued:
            token = issued.tokens.setdefault(holder, _new_token())
            if origin not in issued.origins:
                issued.origins.append(origin)
        return f"{base.rstrip('/')}/{token}/"

    def revoke(self, holder: Holder) -> bool:
        """End the holder's link. Gives whether there was one."""
        with self._editing() as issued:
            return issued.tokens.pop(holder, None) is not None
