"""An actor's Influence and contacts. The totals in the file are caches, and may be stale."""

import re
import textwrap
from collections import Counter

from factorum_core.common.characters import CONTACT
from factorum_core.common.merging.merge import Incoming
from factorum_core.games.maledictum.influence import MAX_INFLUENCE
from factorum_core.games.maledictum.names import FACTION_NAMES
from factorum_core.games.maledictum.sheet.parts import CONTACTS, INFLUENCE
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import State
from factorum_core.model.text import find, fold, printable, signed, spelling
from factorum_saves import names
from factorum_saves.contents import Contents
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import MAX_LIST, Node, items

GIVERS = ("faction", "duty")  # the types of item that give Influence
LONGEST_NOTES = 300
CONTACTS_SINCE = (3, 3, 0)  # earlier versions of the system add every source to its faction's total
# The system's keys, where they are not the name that Factorum's prompts offer.
SYSTEM_KEYS = {
    "navis-imperialis": "imperial-fleet",
    "rogue-trader-dynasties": "rogue-trader-dynasty",
    "inquisition": "the-inquisition",
}


def system_key(name: str) -> str:
    """The key that the system would keep this faction under. It is empty for a name with no Latin letter or digit."""
    slug = "-".join(re.findall("[a-z0-9]+", fold(name)))
    return SYSTEM_KEYS.get(slug, slug)


def read(actor: Node, side: str, state: State, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    """Read Influence and contacts. `side`, `character` or `patron`, is the part of a faction or duty that applies."""
    if actor["system"]["influence"].value is None and actor["type"].text() != side:
        return
    own = dict(actor["system"]["influence"]["factions"].entries())
    totals = Counter({key: _own_total(entry) for key, entry in own.items()})
    labels = {key: entry["name"] for key, entry in own.items() if entry["name"].text()}
    given = set(effects.factions())
    for item in items(actor, *GIVERS):
        for key, gift in item["system"][side]["influence"]["factions"].entries():
            totals[key] += gift["value"].amount()
            given.add(key)
            if gift["name"].text():
                labels.setdefault(key, gift["name"])
    for key in effects.factions():
        totals[key] += effects.added(f"influence.factions.{key}")
    if len(totals) > MAX_LIST:
        raise Refusal(f"an actor can have Influence with at most {MAX_LIST:,} factions")
    if actor["system"]["influence"]["usePatron"].flag():
        contents.left_out.append("Influence that the sheet shows from its Patron: only the character's own is read")
        for key in [key for key, entry in own.items() if _is_patrons(entry)]:
            del totals[key]
            sheet.unknown.add((INFLUENCE.key, fold(_known_name(state, own[key]["name"].text()))))
    sheet.whole |= {INFLUENCE.key, CONTACTS.key} if _has_contacts(actor) else {INFLUENCE.key}
    figures: dict[str, int] = {}
    keys: dict[str, str] = {}
    for key, total in totals.items():
        if not total and key in own and _is_empty(own[key]) and key not in given:
            continue
        label = labels.get(key, Node(key.replace("-", " ").title(), f"system.influence.factions.{key}"))
        faction = _enter(figures, _known_name(state, label.name(FACTION, contents.remarks)), key, total, contents)
        effects.note_total(f"Influence with {faction} {signed(figures[faction])}", f"influence.factions.{key}")
        if total or faction not in keys:
            keys[faction] = printable(key)
        if key in own:
            _contacts(own[key], faction, sheet, contents)
    sheet.figures += [Figure(INFLUENCE.key, name, value, ref=keys[name]) for name, value in figures.items()]


def _has_contacts(actor: Node) -> bool:
    version = tuple(map(int, re.findall("[0-9]{1,9}", actor["_stats"]["systemVersion"].text())))
    return not version or version >= CONTACTS_SINCE


def _is_patrons(entry: Node) -> bool:
    """Whether an edit on the sheet has saved the Patron's figure over the character's own."""
    return entry["patron"].flag() or any(source["reason"].text() == "Patron" for source in entry["sources"].elements())


def _is_empty(entry: Node) -> bool:
    filled = (source["value"].amount() or source["reason"].text() for source in entry["sources"].elements())
    return not any(filled) and not entry["notes"].text()


def _known_name(state: State, name: str) -> str:
    """The campaign's name for a faction that the system calls something else, such as the Imperial Fleet."""
    usual = (usual for usual in FACTION_NAMES if system_key(usual) == system_key(name))
    known = (other for other in (name, *usual) if find(state.factions, other))
    return next(known, name)


def _own_total(entry: Node) -> int:
    old_style = entry["value"].number()
    if old_style is not None:
        return old_style
    return sum(source["value"].amount() for source in entry["sources"].elements() if not source["contact"].flag())


def _enter(figures: dict[str, int], name: str, key: str, total: int, contents: Contents) -> str:
    """Put a faction on the sheet, and give its name there. Two of one name stay apart, unless one stands at 0."""
    twin = spelling(figures, name)
    if twin and not total:
        return twin
    if twin and figures[twin]:
        name = names.parse(FACTION, f"{name} ({key})", contents.remarks)
        contents.remarks.append(f"Two factions are called {twin}, so the second is entered as {name}")
    elif twin:
        name = twin
    figures[name] = _within_limits(total, name, contents)
    return name


def _within_limits(value: int, subject: str, contents: Contents) -> int:
    within = max(-MAX_INFLUENCE, min(MAX_INFLUENCE, value))
    if within != value:
        contents.left_out.append(f"Influence with {subject} comes to {signed(value)}, and is held at {signed(within)}")
    return within


def _contacts(entry: Node, faction: str, sheet: Incoming, contents: Contents) -> None:
    for source in entry["sources"].elements():
        if not source["contact"].flag():
            continue
        contacts = (figure for figure in sheet.figures if figure.part == CONTACTS.key)
        if not names.clean(source["reason"].text()):
            contents.left_out.append(f"a contact with no name, under {faction}")
        elif find(contacts, name := source["reason"].name(CONTACT, contents.remarks)):
            contents.left_out.append(f"a second contact called {name}, under {faction}")
        else:
            regard = _within_limits(source["value"].amount(), name, contents)
            sheet.figures.append(Figure(CONTACTS.key, name, regard, faction=faction))
    if notes := names.clean(entry["notes"].text()[: LONGEST_NOTES * 2]):  # the only place for contacts before 3.3.0
        shown = textwrap.shorten(notes, LONGEST_NOTES, placeholder="…")
        contents.left_out.append(f"the notes or contacts written under {faction}: {shown}")
