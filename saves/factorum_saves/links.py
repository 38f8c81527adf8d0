"""The secret links with which browsers open a seat or the display.

They have a file of their own, which undo, backups and exports never touch, so nothing can bring back a revoked one.
"""

import base64
import ipaddress
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import idna
import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing, quoted
from factorum_saves.players import Feed
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

FILE = "links.json"
DISPLAY = "display"
LOOPBACK, DEFAULT_PORT = "127.0.0.1", 8040
LOCAL = f"http://{LOOPBACK}:{DEFAULT_PORT}"
TOKEN_BYTES = 16
SHORT_DIGITS, SHORT_SECONDS, SHORT_TRIES = 6, 300, 5
USUAL_PORTS = {"http": 80, "https": 443}

Holder = str
"""The owner of a link: a character's id, or `DISPLAY`."""


class ShortLink(msgspec.Struct):
    """A few digits that lead once to the display's link, for a television's remote."""

    digits: str
    made: float  # in seconds since 1970
    wrong_tries: int = 0

    @property
    def is_good(self) -> bool:
        return 0 <= time.time() - self.made < SHORT_SECONDS and self.wrong_tries < SHORT_TRIES


class Issued(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    tokens: dict[Holder, str] = {}
    origins: list[str] = []  # the sites that links were made for, which the server therefore answers as
    address: str = ""  # at which players reach the campaign from home
    short: ShortLink | None = None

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


def reach(base: str) -> Literal["machine", "network", "anywhere"]:
    """From where an address can be opened."""
    host = urlsplit(base).hostname or ""
    with suppress(ValueError):
        number = ipaddress.ip_address("::1" if host == "localhost" else host)
        return "machine" if number.is_loopback else "network" if number.is_private else "anywhere"
    return "anywhere"


def _new_token() -> str:
    """A link's secret part, in lower case and without punctuation, since it may be typed on a television."""
    return base64.b32encode(secrets.token_bytes(TOKEN_BYTES)).decode().rstrip("=").lower()


class Links:
    def __init__(self, folder: Path) -> None:
        self.name, self._path = folder.name, folder / FILE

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

    def remember(self, base: str) -> None:
        """Keep the campaign's public address. An empty one forgets it, and so does `LOCAL`."""
        with self._editing() as issued:
            issued.address = "" if (origin_of(base) if base else LOCAL) == LOCAL else base.rstrip("/")

    def short_link(self, base: str) -> str:
        """A new short link to the display, in place of any earlier one."""
        self.link(DISPLAY, base)
        digits = str(secrets.randbelow(10**SHORT_DIGITS)).zfill(SHORT_DIGITS)
        with self._editing() as issued:
            issued.short = ShortLink(digits, time.time())
        return f"{base.rstrip('/')}/{digits}"

    def try_short_link(self, digits: str) -> str | None:
        """Spend the short link for the display's token, or else count a wrong try against it."""
        with self._editing() as issued:
            if issued.short and issued.short.is_good:
                if secrets.compare_digest(issued.short.digits, digits):
                    issued.short = None
                    return issued.tokens.get(DISPLAY)
                issued.short.wrong_tries += 1
        return None

    def revoke(self, *holders: Holder) -> bool:
        """End these holders' links. Gives whether there were any."""
        with self._editing() as issued:
            if DISPLAY in holders:
                issued.short = None
            ended = [issued.tokens.pop(holder, None) for holder in holders]
        return any(ended)


def holders(name: str) -> dict[Holder, str]:
    """Everyone who is given a link, and their names: each serving character, and then the display."""
    return {who.id: who.name for who in Feed.open_for_gm(name).board().characters} | {DISPLAY: "The display"}


def cautions(name: str, base: str) -> list[str]:
    """Why a campaign's links under this address might not open."""
    local = "This address works only on this machine." if reach(base) == "machine" else None
    return list(filter(None, (LinkIndex().clash(name), local)))


class LinkIndex:
    """The links of every campaign in the data folder, by the campaign's name."""

    def __init__(self) -> None:
        self._home = Home()
        self._stamps: dict[str, Stamp] = {}
        self.issued: dict[str, Issued] = {}
        self.refresh()

    def links(self, name: str) -> Links:
        return Links(self._home.campaigns / name)

    def feed(self, name: str) -> Feed:
        return Feed(Campaign(self._home.campaigns / name))

    def refresh(self) -> bool:
        """Read the links again if any file has changed. Gives whether the links did."""
        before, stamps = self.issued, {}
        with suppress(Refusal):
            stamps = {name: self.links(name).stamp() for name in self._home.names()}
        if stamps != self._stamps:
            self.issued = {}
            for name in stamps:
                with suppress(Refusal):  # one may have been revoked, so none works until they can be read
                    self.issued[name] = self.links(name).read()
            self._stamps = {name: stamps[name] for name in self.issued}
        return self.issued != before

    def owners(self, token: str) -> dict[str, Holder]:
        """Each campaign that has this link, and whose it is there. A copied folder makes two."""
        return {name: holder for name, issued in self.issued.items() if (holder := issued.holder(token))}

    def clash(self, name: str) -> str | None:
        """What to tell the GM, if another campaign has any of this one's links."""
        tokens = self.issued.get(name, Issued()).tokens.values()
        names = sorted({owner for token in tokens for owner in self.owners(token)})
        if len(names) < 2:
            return None
        return (
            f"{listing(map(quoted, names))} have the same links, which therefore open nothing. "
            "End the copy's with: factorum link COPY --all --revoke"
        )
