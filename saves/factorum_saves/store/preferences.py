"""What a user's dashboard remembers between runs. Losing it loses nothing of a campaign, so its faults are ignored."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from factorum_saves.store import files
from factorum_saves.store.home import Home

MAX_TYPED = 100


class Network(NamedTuple):
    """A network adapter of this machine's, and its address."""

    adapter: str = ""
    address: str = ""


class Preferences(Struct):
    last: str = ""  # the campaign that plain `factorum` opens
    light: bool = False
    network: Network = Network()  # on which the GM chose to share
    imported: dict[str, str] = {}  # the paths of each campaign's last import
    typed: dict[str, list[str]] = {}  # each campaign's `:` history


def load(home: Home) -> Preferences:
    with suppress(OSError, msgspec.MsgspecError, ValueError):
        return msgspec.json.decode(home.preferences.read_bytes(), type=Preferences)
    return Preferences()


def store(home: Home, preferences: Preferences) -> None:
    preferences.typed = {name: lines[-MAX_TYPED:] for name, lines in preferences.typed.items()}
    with suppress(OSError):
        files.put(home.preferences, msgspec.json.encode(preferences), synced=False)
