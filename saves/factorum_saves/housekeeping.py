"""Renaming a campaign, deleting one, and bringing it back. Each returns what to tell the GM."""

import time
from contextlib import suppress

import msgspec

from factorum_core.common import settings
from factorum_core.language.spelling import spell
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from factorum_core.model.text import spelling, unknown
from factorum_saves.store import files
from factorum_saves.store.errors import explained
from factorum_saves.store.home import FORMER_NAMES, Home, former_names


def rename(home: Home, name: str, new_name: str) -> str:
    """The campaign still answers to its old name, until another takes that. A title that was the name follows it."""
    old = home.open(name)
    with explained("rename the campaign"), home.claiming(new_name, old.name) as folder:
        files.write(old.folder / FORMER_NAMES, msgspec.json.encode([*former_names(old.folder), old.name]))
        files.rename(old.folder, folder)
    renamed = home.open(new_name)
    with suppress(Refusal):  # it is renamed even if its save is damaged
        if renamed.read().state.title == old.name:
            renamed.run(spell(settings.campaign(settings.TITLE(renamed.name))))
    return f"{old.name} is now called {renamed.name}."


def delete(home: Home, name: str) -> str:
    """Move a campaign's folder, whole, to where nothing lists or serves it. Nothing ever empties that place."""
    campaign = home.open(name)
    with explained("delete the campaign"), files.locked(home.campaigns):
        place = home.bin / str(time.time_ns())
        for folder in (home.bin, place):
            files.make_folder(folder)
        files.rename(campaign.folder, place / campaign.name)
        with suppress(OSError):  # it is moved by now, and to report a failure would be false
            files.sync_folder(place)
    return f"Deleted {campaign.name}. `factorum delete --undo {quote(campaign.name)}` brings it back."


def bring_back(home: Home, name: str) -> str:
    deleted = home.deleted()
    found = spelling(deleted, name)
    if found is None:
        raise Refusal(unknown("deleted campaign", name, deleted))
    if home.find(found):
        raise Refusal(f"another campaign is now called {found}; rename that one first")
    with explained("bring the campaign back"), home.claiming(found) as folder:
        files.rename(deleted[found], folder)
    return f"{found} is back, as it was."
