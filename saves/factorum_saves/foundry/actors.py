"""An actor or an item exported from Foundry VTT's Imperium Maledictum system."""

import json

from factorum_core.common.characters import NAME
from factorum_core.common.merging.merge import Incoming
from factorum_core.engine.rulebook import not_played
from factorum_core.games.maledictum.game import GAME
from factorum_core.games.maledictum.sheet.parts import CORRUPTION, FATE, SOLARS, XP
from factorum_core.model.errors import Refusal
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import State
from factorum_core.model.text import figure, listing, printable, quoted
from factorum_saves.contents import Contents, rounded_down
from factorum_saves.foundry import SOURCE, belongings, experience, influence, marks, patrons, prices, skills
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import Node, items

SYSTEM = "impmal"
PATRON = patrons.TYPE
PLAYERS_OWN = "character"
TYPES = (PLAYERS_OWN, "npc", "familiar", PATRON)
USE_THE_SPREADSHEET = "for Rogue Trader or any other system, fill in the spreadsheet from `factorum template`"


def read(actor: Node, state: State) -> Contents:
    sort = _actor_type(actor)
    if GAME.key not in state.games:
        raise not_played(state, f"this Foundry {'item' if sort in prices.TYPES else 'actor'}", GAME)
    if sort in prices.TYPES:
        contents = Contents(f"a Foundry VTT item ({sort})")
        if not prices.read([actor], contents):
            contents.left_out.append("it has no cost")
        return contents
    contents = Contents(f"a Foundry VTT actor ({sort})")
    sheet, effects = Incoming(actor["name"].name(NAME, contents.remarks), SOURCE, _uuid(actor)), Effects(actor)
    if sort == PATRON:
        patrons.read(actor, state, effects, sheet, contents)
        return contents
    contents.sheets.append(("", sheet))
    _read_numbers(actor, effects, sheet, contents)
    skills.read(actor, effects, sheet, contents)
    influence.read(actor, "character", state, effects, sheet, contents)
    belongings.read(actor, state, sheet, contents)
    marks.read(actor, sheet)
    if sort == PLAYERS_OWN:  # what anyone else carries may be a secret
        prices.read(items(actor, *prices.TYPES), contents)
    contents.left_out += effects.left_out()
    return contents


def _uuid(actor: Node) -> str:
    """What identifies the actor in its world. Older exports have only an id, or not even that."""
    own = actor["_id"].text()
    return printable(actor["_stats"]["exportSource"]["uuid"].text() or (f"Actor.{own}" if own else ""))


def parse(text: str) -> Node:
    try:
        document = Node(json.loads(text))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: this is not whole JSON ({error.msg}); export it again"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("it is nested too deeply, or holds too long a number, to be a Foundry actor") from None
    keys = document.value.keys() if isinstance(document.value, dict) else ()
    if "name" not in keys or not ("type" in keys or "results" in keys):
        raise Refusal(
            f"this JSON is neither a Factorum backup nor one Foundry actor, item or table; {USE_THE_SPREADSHEET}"
        )
    return document


def _actor_type(actor: Node) -> str:
    """The actor's or item's type, if it is one that can be imported."""
    system = actor["_stats"]["systemId"].text() or actor["flags"]["exportSource"]["system"].text()
    if system not in ("", SYSTEM):
        raise Refusal(
            f"this is from the Foundry system {quoted(system)}, not Imperium Maledictum; {USE_THE_SPREADSHEET}"
        )
    sort = actor["type"].text().rpartition(".")[2]  # a module puts its own name before the types that it adds
    if sort in prices.TYPES:
        return sort
    if sort not in TYPES:
        raise Refusal(
            f"its type is {quoted(sort)}, and only a {listing(TYPES, 'or')} can be imported, or an item with a cost; "
            "for anyone else, fill in the spreadsheet from `factorum template`"
        )
    if sort != PATRON and not _has_characteristics(actor["system"].value):
        raise Refusal(f"system.characteristics is not as Imperium Maledictum writes it; {USE_THE_SPREADSHEET}")
    return sort


def _has_characteristics(system: object) -> bool:
    match system:
        case {"characteristics": dict(characteristics)}:
            return any(isinstance(parts, dict) and "starting" in parts for parts in characteristics.values())
    return False


def _read_numbers(actor: Node, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    system = actor["system"]
    solars, fate = system["solars"].fraction(), system["fate"]["max"].number()
    if fate is not None:
        fate += effects.added("fate")
        effects.note_total(f"Fate {figure(fate)}", "fate")
    figures = {
        SOLARS: None if solars is None else rounded_down(sheet.name, solars, contents.remarks),
        FATE: fate,
        XP: experience.unspent(actor, effects),
        CORRUPTION: system["corruption"]["value"].number(),
    }
    for part, number in figures.items():
        if number is not None and number < 0:
            contents.left_out.append(f"{part.key} of {figure(number)}, which cannot be below 0")
        elif number is not None:
            sheet.figures.append(Figure(part.key, "", number))
