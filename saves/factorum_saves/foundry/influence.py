"""An actor's Influence and contacts. The totals in the file are caches, and may be stale."""

import textwrap
from collections import Counter

from factorum_core.common.characters import CONTACT
from factorum_core.common.merging.merge import Incoming
from factorum_core.engine.sheet_parts import Figure
from factorum_core.games.maledictum.influence import MAX_INFLUENCE
from factorum_core.games.maledictum.sheet_parts import CONTACTS, INFLUENCE
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.text import find, fold, printable, signed, spelling
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import MAX_LIST, Node, items
from factorum_saves.imports import names
from factorum_saves.imports.contents import Contents

GIVERS = ("faction", "duty")  # the types of item that give Influence
LONGEST_NOTES = 300


def read(actor: Node, side: str, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    """`side` is the part of a faction or duty item that applies: `character` or `patron`."""
    if actor["system"]["influence"].value is None and actor["type"].text() != side:
        return
    own = dict(actor["system"]["influence"]["factions"].entries())
    totals = Counter({key: _own_total(entry) for key, entry in own.items()})
    labels = {key: entry["name"] for key, entry in own.items() if entry["name"].text()}
    for item in items(actor, *GIVERS):
        for key, gift in item["system"][side]["influence"]["factions"].entries():
            totals[key] += gift["value"].amount()
            if gift["name"].text():
                labels.setdefault(key, gift["name"])
    for key in effects.factions():
        totals[key] += effects.added(f"influence.factions.{key}")
    if len(totals) > MAX_LIST:
        raise Refusal(f"an actor can have Influence with at most {MAX_LIST:,} factions")
    if borrowed := [key for key, entry in own.items() if entry["patron"].flag()]:
        contents.left_out.append("Influence that the sheet shows from its Patron")
    for key in borrowed:
        del totals[key]
        sheet.unknown.add((INFLUENCE.key, fold(own[key]["name"].text())))
    sheet.whole |= {INFLUENCE.key, CONTACTS.key}
    figures: dict[str, int] = {}
    keys: dict[str, str] = {}
    for key, total in totals.items():
        label = labels.get(key, Node(key.replace("-", " ").title(), f"system.influence.factions.{key}"))
        faction = _enter(figures, label.name(FACTION, contents.remarks), key, total, contents)
        effects.note_total(f"Influence with {faction} {signed(figures[faction])}", f"influence.factions.{key}")
        if total or faction not in keys:
            keys[faction] = printable(key)
        if key in own:
            _contacts(own[key], faction, sheet, contents)
    sheet.figures += [Figure(INFLUENCE.key, name, value, ref=keys[name]) for name, value in figures.items()]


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
    figures[name] = _held(total, name, contents)
    return name


def _held(value: int, subject: str, contents: Contents) -> int:
    within = max(-MAX_INFLUENCE, min(MAX_INFLUENCE, value))
    if within != value:
        contents.left_out.append(f"Influence with {subject} comes to {signed(value)}, and is held at {signed(within)}")
    return within


def _contacts(entry: Node, faction: str, sheet: Incoming, contents: Contents) -> None:
    for source in entry["sources"].elements():
        if not source["contact"].flag():
            continue
        contacts = (each for each in sheet.figures if each.part == CONTACTS.key)
        if not names.clean(source["reason"].text()):
            contents.left_out.append(f"a contact with no name, under {faction}")
        elif find(contacts, name := source["reason"].name(CONTACT, contents.remarks)):
            contents.left_out.append(f"a second contact called {name}, under {faction}")
        else:
            regard = _held(source["value"].amount(), name, contents)
            sheet.figures.append(Figure(CONTACTS.key, name, regard, faction=faction))
    if notes := names.clean(entry["notes"].text()[: LONGEST_NOTES * 2]):  # the only place for contacts before 3.3.0
        shown = textwrap.shorten(notes, LONGEST_NOTES, placeholder="…")
        contents.left_out.append(f"the notes or contacts written under {faction}: {shown}")
