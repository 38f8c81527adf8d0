"""An actor exported from Foundry VTT's Imperium Maledictum system, which stores only the parts of each total."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from factorum_core import sheets
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import FACTION, MAX_NUMBER, SKILL, Name
from factorum_core.model.state import Contact
from factorum_core.model.text import figure, listing, quoted, signed, spelling
from factorum_core.verbs.characters import CONTACT, ITEM, NAME
from factorum_saves.imports import skills
from factorum_saves.imports.contents import Contents, Rating, Sheet, at

SYSTEM = "impmal"
PER_ADVANCE = 5
MAX_LIST = 2_000
PEOPLE = ("character", "npc", "familiar")
SKILL_NAMES = {name.split()[0].lower(): name for name in skills.IMPERIUM_MALEDICTUM}
FIXED_CHARACTERISTIC = ("presence", "piloting")  # old exports have these two the wrong way round
BELONGINGS = {"weapon": "item", "injury": "injury", "critical": "injury", "augmetic": "augmetic"}
GIVE_INFLUENCE = ("faction", "duty")
TOTALS = re.compile(r"system\.(characteristics|skills|influence|fate)\.")
USE_THE_SPREADSHEET = "for Rogue Trader or any other system, fill in the spreadsheet from `factorum template`"


@dataclass(frozen=True)
class Node:
    """A value in the file, with its path for messages. One that is missing or null is empty."""

    value: object
    path: str = ""

    def _wrong(self, wanted: str) -> Refusal:
        return Refusal(f"{self.path} should be {wanted}")

    def _table(self) -> dict[str, object]:
        if not isinstance(self.value, dict | None):
            raise self._wrong("an object")
        return self.value or {}

    def __getitem__(self, key: str) -> "Node":
        return Node(self._table().get(key), f"{self.path}.{key}".lstrip("."))

    def entries(self) -> list[tuple[str, "Node"]]:
        if len(self._table()) > MAX_LIST:
            raise self._wrong(f"an object of at most {MAX_LIST:,} keys")
        return [(key, self[key]) for key in self._table()]

    def elements(self) -> list["Node"]:
        if isinstance(self.value, dict):  # Foundry's forms can save a list as an object with numbers for keys
            return [node for _, node in self.entries()]
        if not isinstance(self.value, list | None) or len(self.value or ()) > MAX_LIST:
            raise self._wrong(f"a list of at most {MAX_LIST:,} entries")
        return [Node(each, f"{self.path}[{index}]") for index, each in enumerate(self.value or ())]

    def text(self) -> str:
        if not isinstance(self.value, str | None):
            raise self._wrong("text")
        return (self.value or "").strip()

    def name(self, field: Name) -> str:
        text = self.text()
        with at(self.path):
            return field.parse(text)

    def number(self) -> int | None:
        value = self.value
        if value is None or value == "":
            return None
        if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,10}\s*", value):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MAX_NUMBER or value % 1:
            raise self._wrong(f"a whole number, at most {MAX_NUMBER:,}")
        return int(value)

    def amount(self) -> int:
        return self.number() or 0

    def flag(self) -> bool:
        if not isinstance(self.value, bool | None):
            raise self._wrong("true or false")
        return bool(self.value)


def read(text: str) -> Contents:
    actor = _actor(text)
    sort, sheet = actor["type"].text(), Sheet(actor["name"].name(NAME))
    contents = Contents(f"a Foundry VTT actor ({sort})")
    if sort == sheets.PATRON:
        _influence(actor, sheet, contents.secret)
        contents.patron = sheet
        contents.secret += [f"The Patron's contact {each.name} is left out" for each in sheet.contacts]
        contents.left_out.append("all but the Patron's name and Influence")
        return contents
    contents.sheets.append(sheet)
    _purse(actor["system"], sheet, contents.left_out)
    _skills(actor, sheet, contents.left_out)
    _influence(actor, sheet, contents.left_out)
    _belongings(actor, sheet, contents.left_out)
    contents.left_out += _effects(actor)
    return contents


def _actor(text: str) -> Node:
    try:
        actor = Node(json.loads(text))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: this is not whole JSON ({error.msg}); export it again"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("it is nested too deeply, or holds too long a number, to be a Foundry actor") from None
    if not isinstance(actor.value, dict) or not {"name", "type"} <= actor.value.keys():
        raise Refusal("this JSON is neither a Factorum backup nor one Foundry actor, which has a name and a type")
    system = actor["_stats"]["systemId"].text() or actor["flags"]["exportSource"]["system"].text()
    if system not in ("", SYSTEM):
        raise Refusal(
            f"this is from the Foundry system {quoted(system)}, not Imperium Maledictum; {USE_THE_SPREADSHEET}"
        )
    sort = actor["type"].text()
    if sort not in (*PEOPLE, sheets.PATRON):
        raise Refusal(f"its type is {quoted(sort)}; only a {listing((*PEOPLE, sheets.PATRON), 'or')} can be imported")
    values = (node.value for _, node in actor["system"]["characteristics"].entries())
    if sort in PEOPLE and not any(isinstance(each, dict) and "starting" in each for each in values):
        raise Refusal(f"system.characteristics is not as Imperium Maledictum writes it; {USE_THE_SPREADSHEET}")
    return actor


def _purse(system: Node, sheet: Sheet, left_out: list[str]) -> None:
    for key, node in (("solars", system["solars"]), ("fate", system["fate"]["max"])):
        number = node.number()
        if number is not None and number < 0:
            left_out.append(f"{key} of {figure(number)}, which cannot be below 0")
        elif number is not None:
            sheet.details[key] = number


def _items(actor: Node, *sorts: str) -> Iterator[Node]:
    return (item for item in actor["items"].elements() if item["type"].text() in sorts)


def _skills(actor: Node, sheet: Sheet, left_out: list[str]) -> None:
    plain: dict[str, tuple[str, int]] = {}
    for key, skill in actor["system"]["skills"].entries():
        name = SKILL_NAMES.get(key) or Node(key.capitalize(), skill.path).name(SKILL)
        usual = skills.IMPERIUM_MALEDICTUM.get(name, "")
        rests_on = usual if key in FIXED_CHARACTERISTIC else skill["characteristic"].text() or usual
        characteristic = actor["system"]["characteristics"][rests_on]
        if characteristic.value is None:
            raise Refusal(f"{skill.path} rests on the characteristic {quoted(rests_on)}, which is not in the file")
        base = sum(characteristic[part].amount() for part in ("starting", "advances", "modifier"))
        advances = skill["advances"].amount()
        total = base + PER_ADVANCE * advances + skill["modifier"].amount()
        plain[key], sheet.skills[name] = (name, total), Rating(max(total, 0), advances)
    for item in _items(actor, "specialisation"):
        subject, key = item["name"].name(ITEM), item["system"]["skill"].text()
        if key not in plain:
            left_out.append(f"the specialisation {subject}, which belongs to none of the actor's skills")
            continue
        (skill_name, total), advances = plain[key], item["system"]["advances"].amount()
        name = subject if subject.startswith(f"{skill_name} (") else f"{skill_name} ({subject})"
        rating = Rating(max(total + PER_ADVANCE * advances, 0), advances)
        if twin := spelling(sheet.skills, name):
            left_out.append(f"the lesser of two specialisations called {twin}")
            name, rating = twin, max(rating, sheet.skills[twin])
        sheet.skills[name] = rating


def _influence(actor: Node, sheet: Sheet, notes: list[str]) -> None:
    """Add up each faction's sources and gifts. The totals in the file are caches, and may be stale."""
    own = actor["system"]["influence"]["factions"]
    totals: dict[str, int] = {}

    def add(key: str, entry: Node, amount: int) -> str:
        """An item's gift goes to the faction of its name, or else to the one that the actor has under its key."""
        name = spelling(totals, entry["name"].text()) or own[key]["name"].text() or entry["name"].text()
        name = Node(name or key.replace("-", " ").title(), entry["name"].path).name(FACTION)
        name = spelling(totals, name) or name
        totals[name] = totals.get(name, 0) + amount
        return name

    def held(value: int, subject: str) -> int:
        within = max(-sheets.MAX_INFLUENCE, min(sheets.MAX_INFLUENCE, value))
        if within != value:
            notes.append(f"Influence with {subject} comes to {signed(value)}, and is held at {signed(within)}")
        return within

    borrowed = [key for key, entry in own.entries() if entry["patron"].flag()]
    if borrowed:
        notes.append("Influence that the sheet shows from its Patron")
    for key, entry in own.entries():
        if key in borrowed:
            continue
        old_style = entry["value"].number()
        faction = add(key, entry, old_style or 0)
        for source in entry["sources"].elements():
            if not source["contact"].flag():
                totals[faction] += source["value"].amount() if old_style is None else 0
            elif source["reason"].text():
                name = source["reason"].name(CONTACT)
                if spelling((each.name for each in sheet.contacts), name):
                    notes.append(f"a second contact called {name}, under {faction}")
                else:
                    sheet.contacts.append(Contact(name, faction, held(source["value"].amount(), name)))
            else:
                notes.append(f"a contact with no name, under {faction}")
    side = sheets.PATRON if actor["type"].text() == sheets.PATRON else "character"
    for item in _items(actor, *GIVE_INFLUENCE) if actor["system"]["influence"].value is not None else ():
        for key, entry in item["system"][side]["influence"]["factions"].entries():
            if key not in borrowed:
                add(key, entry, entry["value"].amount())
    sheet.influence = {faction: held(total, faction) for faction, total in totals.items()}


def _belongings(actor: Node, sheet: Sheet, left_out: list[str]) -> None:
    for item in _items(actor, *BELONGINGS):
        sheet.belongings.setdefault(BELONGINGS[item["type"].text()], []).append(item["name"].name(ITEM))
    sorts = (item["type"].text() for item in actor["items"].elements())
    others = Counter(sort for sort in sorts if sort not in (*BELONGINGS, *GIVE_INFLUENCE, "specialisation"))
    if others:
        left_out.append(f"other items ({', '.join(f'{many} {quoted(sort)}' for sort, many in others.most_common(20))})")


def _effects(actor: Node) -> Iterator[str]:
    for owner in (actor, *actor["items"].elements()):
        for effect in owner["effects"].elements():
            changes = (*effect["changes"].elements(), *effect["system"]["changes"].elements())
            if effect["disabled"].value is not True and any(TOTALS.match(each["key"].text()) for each in changes):
                yield f"the effect {quoted(effect['name'].text())}, which changes a total in Foundry"
    yield "effect scripts, which only Foundry can run; compare the totals with the sheet there"
