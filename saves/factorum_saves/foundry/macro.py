"""The changes to each actor since its import, as a script macro for the GM to run in Foundry.

For each figure the macro carries the sum of all that has ever been sent, and the actor's flag holds the sum of all
that has been applied. The macro applies the difference. So a second run does nothing, and an undone change goes back.
"""

import hashlib
import json
import time
from collections import Counter
from importlib import resources

from factorum_core.common.merging import changes, parts, record
from factorum_core.common.merging.parts import number
from factorum_core.common.merging.rows import Row
from factorum_core.engine.rulebook import not_played
from factorum_core.games.maledictum import boons, characteristics, weapons
from factorum_core.games.maledictum.advances.rules import MINOR_POWER_PRICE, TALENT_PRICE
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.game import GAME
from factorum_core.games.maledictum.sheet import parts as sheet_parts
from factorum_core.model.categories import FACTIONS, base_skill, is_specialisation
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Value
from factorum_core.model.sheet_records import Base, Mark
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold, spelling
from factorum_saves.foundry import SOURCE, belongings, experience, influence, skills

Json = dict[str, object]

PATHS = {
    sheet_parts.SOLARS: "solars",
    sheet_parts.FATE: "fate.max",
    sheet_parts.CORRUPTION: "corruption.value",
}
SKILL_KEYS = {fold(name): key for key, name in skills.NAMES.items()}


def _document_id(text: str) -> str:
    """An id for a Foundry document: sixteen letters and digits, the same on every run."""
    return "Fctm" + hashlib.sha256(text.encode()).hexdigest()[:12]


def _difference(row: Row, value: Value | None) -> tuple[int, int]:
    """How far a value is from the last import's: things added, and the amount added to its number."""
    base = row.value(row.base)
    return (value is not None) - (base is not None), number(value) - number(base)


class ActorChanges:
    def __init__(self, state: State, who: Character, base: Base) -> None:
        self.state, self.who, self.base = state, who, base
        self.rows = changes.rows(state, who, base)
        self.named = {(row.part.key, fold(row.name)): row for row in self.rows}
        self.by_hand: list[str] = []
        self.stacks = Counter(figure.ref for figure in base.figures if figure.ref)

    def _faction(self, name: str) -> Json:
        row = self.named.get((sheet_parts.INFLUENCE.key, fold(name)))
        name, key = (row.original.name, row.original.ref) if row else (name, "")
        slug = influence.system_key(name) or _document_id(name)
        faction = row.original if row else FACTIONS.link(self.state, name)
        return {"id": faction.id or slug, "name": name, "key": key, "slug": slug}

    def _terms(self, row: Row) -> list[tuple[Row, int]]:
        """The rows that a skill's total moves with, and how far for each point of theirs."""
        terms = ((self.named.get((part, fold(name))), by) for part, name, by in parts.terms(self.state, row.name))
        return [(term, by) for term, by in terms if term]

    def _own_modifier(self, row: Row) -> int:
        """How far a total has moved beyond what its characteristic and advances account for."""
        moved = sum(by * (number(term.value(term.campaign)) - number(term.on_sheet)) for term, by in self._terms(row))
        return number(row.value(row.campaign)) - number(row.on_sheet) - moved

    def _skill(self, row: Row) -> Json | None:
        name = row.original.name
        key = SKILL_KEYS.get(fold(base_skill(name)))
        total = self.named.get((parts.TOTALS.key, fold(row.name)))
        if key is None or total is None:
            return None
        terms = [[term.original.key, by] for term, by in self._terms(row)]
        if is_specialisation(name):
            subject = name.partition(" (")[2].removesuffix(")")
            item: Json = {"skill": key, "subject": subject, "fresh": _document_id(total.original.key)}
            if row.part is parts.ADVANCES:
                return item | {"action": "specialisationAdvances"}
            return item | {"action": "specialisation", "terms": terms}
        if total.base is None or total.campaign is None:
            return None
        if row.part is parts.ADVANCES:
            return {"action": "number", "path": f"skills.{key}.advances"}
        return {"action": "total", "skill": key, "terms": terms}

    def _thing(self, row: Row) -> Json:
        types, name = list(belongings.TYPES[row.part]), row.original.name
        if row.part is parts.ITEMS and weapons.is_weapon(name):
            types.insert(0, "weapon")
        qualities, flaws = parts.qualities_and_flaws((row.campaign or row.original).value)
        known = [
            {key: name for key, name in table.items() if spelling(given, name)}
            for table, given in ((belongings.QUALITIES, qualities), (belongings.FLAWS, flaws))
        ]
        return {
            "action": "item",
            "types": types,
            "stacked": self.stacks[row.original.ref] > 1,
            "fresh": _document_id(row.original.key),
            "traitKeys": [key for table in known for key in table],
            "traits": parts.traits(*(table.values() for table in known)),
        }

    def _action(self, row: Row) -> Json | None:
        """How the macro changes this figure, if it can."""
        part, figure = row.part, row.original
        if not (row.base.listed if row.base else part.key in self.base.whole):
            return None
        if part in PATHS:
            return {"action": "number", "path": PATHS[part]}
        if part is sheet_parts.XP:
            return {"action": "xp"}
        if part is sheet_parts.CHARACTERISTICS:
            return {"action": "characteristic", "path": characteristics.SHORT[figure.name].lower()}
        if part is sheet_parts.INFLUENCE:
            return {"action": "influence", "faction": self._faction(row.name)}
        if part is sheet_parts.CONTACTS:
            return {"action": "contact", "faction": self._faction(figure.faction)} if figure.faction else None
        if part in (parts.TOTALS, parts.ADVANCES):
            return self._skill(row)
        return self._thing(row) if part in belongings.TYPES else None

    def _figure(self, row: Row, mark: Mark) -> Json | None:
        action, now, change = self._action(row), row.value(row.campaign), changes.describe(row)
        partly = row.on_sheet is not None and now is not None and isinstance(now, list)
        if action and action["action"] == "specialisation" and None not in (row.on_sheet, now):
            beyond = self._own_modifier(row)  # a specialisation has no modifier to hold this
            now, partly = number(now) - beyond, bool(beyond)
        if change and row.part is not sheet_parts.BOONS and (action is None or partly):
            self.by_hand.append(f"{row.part.heading(self.state)}: {change}")
        if action is None:
            return None

        def sums(value: Value | None) -> Json:
            count, by = _difference(row, value)
            return {"count": mark.count + count, "by": mark.by + by}

        figure = row.original
        described = {"key": figure.key, "title": row.part.title, "name": figure.name, "ref": figure.ref}
        return described | action | {"sent": sums(now), "handed": sums(row.on_sheet), "handOver": figure.hand_over}

    def _boons(self) -> list[Json]:
        effects: list[Json] = []
        for place, boon in enumerate(boons.unspent(Sheet.of(self.who).boons)):
            name = boons.word(self.state, boon)
            effect: Json = {"id": _document_id(f"{place}/{name}"), "name": name, "fate": boon.kind == "fate"}
            if boon.kind == "influence" and boon.subject:
                effect["faction"] = self._faction(FACTIONS.current(self.state, boon.subject))
            effects.append(effect)
        return effects

    def data(self) -> Json:
        marks, base = {mark.key: mark for mark in self.base.marks}, self.base
        figures = [self._figure(row, marks.get(row.original.key, Mark("", 0, 0))) for row in self.rows]
        return {
            "name": base.name,
            "uuid": base.ref,
            "markedAt": base.marked_at,
            "imported": [{"key": mark.key, "count": mark.count, "by": mark.by} for mark in base.marks],
            "figures": [figure for figure in figures if figure],
            "boons": self._boons(),
            "byHand": self.by_hand,
        }


def write(state: State) -> str:
    """The macro's text. It holds nothing secret, for players can read their actors."""
    if GAME.key not in state.games:
        raise not_played(state, "the Foundry macro", GAME)
    bases = [(who, record.load(state, who.id).get(SOURCE)) for who in state.characters]
    if not any(base for _, base in bases):
        raise Refusal("the macro carries the changes since an import, so import the Foundry actors first")
    data = {
        "written": max(time.time_ns() // 1_000_000, *(base.marked_at for _, base in bases if base)),
        "actors": [ActorChanges(state, who, base).data() for who, base in bases if base],
        "notImported": [who.name for who, base in bases if base is None],
        "contactsSince": ".".join(map(str, influence.CONTACTS_SINCE)),
        "prices": {
            "points": experience.POINTS,
            "advances": experience.ADVANCES,
            "talent": TALENT_PRICE,
            "minorPower": MINOR_POWER_PRICE,
        },
    }
    script = resources.files(__package__).joinpath("macro.js").read_text(encoding="utf-8")
    return script.replace("const DATA = null;", f"const DATA = {json.dumps(data, separators=(',', ':'))};", 1)
