"""An actor exported from Foundry VTT's Imperium Maledictum system, which stores only the parts of each total."""

import json
from collections import Counter

from factorum_core.common.characters import ITEM, NAME
from factorum_core.engine.roster_format import Detail
from factorum_core.engine.rulebook import not_played
from factorum_core.games.maledictum import data
from factorum_core.games.maledictum.game import GAME
from factorum_core.games.maledictum.roster_format import AUGMETICS, FATE, INFLUENCE, INJURIES, SOLARS
from factorum_core.games.maledictum.verbs import patron
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import State
from factorum_core.model.text import figure, listing, quoted, signed
from factorum_saves.foundry import influence, skills
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import Node, items
from factorum_saves.imports.columns import ITEMS
from factorum_saves.imports.contents import Contents, Role, Sheet, rounded_down

SYSTEM = "impmal"
PATRON = "patron"
TYPES = ("character", "npc", "familiar", PATRON)
BELONGINGS = {"weapon": ITEMS, "injury": INJURIES, "critical": INJURIES, "augmetic": AUGMETICS}
USE_THE_SPREADSHEET = "for Rogue Trader or any other system, fill in the spreadsheet from `factorum template`"


def read(text: str, state: State) -> Contents:
    actor = _parse(text)
    sort = _type(actor)
    if GAME.key not in state.games:
        raise not_played(state, "this Foundry actor", GAME)
    contents = Contents(f"a Foundry VTT actor ({sort})")
    sheet, effects = Sheet(actor["name"].name(NAME, contents.remarks)), Effects(actor)
    if sort == PATRON:
        _patron(state, actor, effects, sheet, contents)
        return contents
    contents.sheets.append(sheet)
    _purse(actor["system"], effects, sheet, contents)
    skills.read(actor, effects, sheet, contents)
    influence.read(actor, "character", effects, sheet, contents)
    _belongings(actor, sheet, contents)
    contents.left_out += effects.left_out()
    return contents


def _parse(text: str) -> Node:
    try:
        actor = Node(json.loads(text))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: this is not whole JSON ({error.msg}); export it again"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("it is nested too deeply, or holds too long a number, to be a Foundry actor") from None
    if not isinstance(actor.value, dict) or not {"name", "type"} <= actor.value.keys():
        raise Refusal(f"this JSON is neither a Factorum backup nor one Foundry actor; {USE_THE_SPREADSHEET}")
    return actor


def _type(actor: Node) -> str:
    """The actor's type, if it is one that can be imported."""
    system = actor["_stats"]["systemId"].text() or actor["flags"]["exportSource"]["system"].text()
    if system not in ("", SYSTEM):
        raise Refusal(
            f"this is from the Foundry system {quoted(system)}, not Imperium Maledictum; {USE_THE_SPREADSHEET}"
        )
    sort = actor["type"].text().rpartition(".")[2]  # a module puts its own name before the types that it adds
    if sort not in TYPES:
        raise Refusal(
            f"its type is {quoted(sort)}, and only a {listing(TYPES, 'or')} can be imported; "
            "for anyone else, fill in the spreadsheet from `factorum template`"
        )
    if sort != PATRON and not _has_characteristics(actor["system"].value):
        raise Refusal(f"system.characteristics is not as Imperium Maledictum writes it; {USE_THE_SPREADSHEET}")
    return sort


def _has_characteristics(system: object) -> bool:
    match system:
        case {"characteristics": dict(characteristics)}:
            return any(isinstance(each, dict) and "starting" in each for each in characteristics.values())
    return False


def _patron(state: State, actor: Node, effects: Effects, sheet: Sheet, contents: Contents) -> None:
    """Every note on a Patron's Influence is as secret as the Influence."""
    notes = Contents("")
    influence.read(actor, PATRON, effects, sheet, notes)
    left_out = [*notes.left_out, *(f"the contact {each.name}" for each in sheet.contacts), *effects.left_out()]
    figures = sheet.standings.get(INFLUENCE, {}).items()
    commands = [patron.patron(patron.NAME(sheet.name))]
    commands += [INFLUENCE.verb(WHO(data.PATRON), FACTION(name), INFLUENCE.field(value)) for name, value in figures]
    contents.role = Role("Patron", sheet.name, data.Party.of(state).patron.name, commands)
    contents.secret_title = "The Patron's Influence"
    contents.secret += [f"{contents.secret_title} with {name}: {signed(value)}" for name, value in figures]
    contents.secret += [*notes.remarks, *(f"Left out: {each}" for each in left_out)]
    contents.left_out.append("all but the Patron's name and Influence")


def _purse(system: Node, effects: Effects, sheet: Sheet, contents: Contents) -> None:
    figures: dict[Detail, int] = {}
    if (solars := system["solars"].fraction()) is not None:
        figures[SOLARS] = rounded_down(sheet.name, solars, contents.remarks)
    if (fate := system["fate"]["max"].number()) is not None:
        figures[FATE] = fate + effects.added("fate")
        effects.note_total(f"Fate {figure(figures[FATE])}", "fate")
    for column, number in figures.items():
        if number < 0:
            contents.left_out.append(f"{column.field.key} of {figure(number)}, which cannot be below 0")
        else:
            sheet.details[column] = number


def _belongings(actor: Node, sheet: Sheet, contents: Contents) -> None:
    for item in items(actor, *BELONGINGS):
        name = item["name"].name(ITEM, contents.remarks)
        sheet.belongings.setdefault(BELONGINGS[item["type"].text()], []).append(name)
    sorts = (item["type"].text() for item in actor["items"].elements())
    others = Counter(sort for sort in sorts if sort not in (*BELONGINGS, *influence.GIVERS, "specialisation"))
    if others:
        listed = ", ".join(f"{many} {quoted(sort)}" for sort, many in others.most_common(20))
        contents.left_out.append(f"other items ({listed})")
