"""Active effects: which of them count, and what they add to an actor's totals."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing, quoted
from factorum_saves.foundry import marks
from factorum_saves.foundry.nodes import Node
from factorum_saves.names import clean

# A target is what a total rests on, such as `skills.melee`; a part is one of its fields, such as `modifier`.
TARGET = r"(?P<target>(?:characteristics|skills|influence\.factions)\.[^.\s]{1,100}|fate|xp|payment)"
PART = r"(?P<part>starting|advances|modifier|total|characteristic|max|gradeModifier|grade)"
CHANGE = re.compile(rf"system\.{TARGET}\.{PART}")
ASSIGNMENT = re.compile(rf"\b{TARGET}\.{PART}\s*(?:[-+*/]?=(?!=)|\+\+|--)")
PREPARING = re.compile("prepare|compute", re.IGNORECASE)  # the triggers of scripts that run as totals are worked out
ADDABLE = {
    "characteristics": ("starting", "advances", "modifier"),
    "skills": ("advances", "modifier"),
    "influence": ("modifier",),
    "fate": ("max",),
    "xp": ("total",),
    "payment": ("gradeModifier",),
}
FACTION = "influence.factions."
UNCHOSEN = "*"  # in the key of a faction that the effect's owner has yet to pick
EQUIPPABLE = ("augmetic", "equipment", "forceField", "protection", "weapon")


class Effects:
    """What the effects that count do. Plain additions are summed, and any other change is kept to be named."""

    def __init__(self, actor: Node) -> None:
        self._added: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._others: defaultdict[str, list[str]] = defaultdict(list)  # effects' names, by target
        self._unsure: defaultdict[str, list[str]] = defaultdict(list)  # totals, by effect's name
        for effect in _counting(actor):
            self._take(effect)

    def added(self, target: str, part: str | None = None) -> int:
        """The sum added to one part of a target, or to all its parts."""
        parts = self._added.get(target, Counter())
        return parts[part] if part else parts.total()

    def factions(self) -> list[str]:
        """The keys of the factions that effects touch."""
        targets = dict.fromkeys([*self._added, *self._others])
        return [target.removeprefix(FACTION) for target in targets if target.startswith(FACTION)]

    def note_total(self, total: str, *targets: str) -> None:
        """Record what a total rests on, so that `left_out` can name it."""
        for name in dict.fromkeys(name for target in targets for name in self._others.get(target, ())):
            self._unsure[name].append(total)

    def left_out(self) -> list[str]:
        return [
            f"the effect {quoted(name)}, which only Foundry can work out; without it: {listing(totals)}"
            for name, totals in self._unsure.items()
        ]

    def _take(self, effect: Node) -> None:
        name = clean(effect["name"].text() or effect["label"].text())
        for change in effect["system"]["changes"].elements() or effect["changes"].elements():
            if not (match := CHANGE.fullmatch(change["key"].text())):
                continue
            target, part, amount = match["target"], match["part"], _addition(change)
            if UNCHOSEN in target:
                self._unsure[name].append("Influence with a faction not yet chosen")
            elif amount is not None and part in ADDABLE[target.partition(".")[0]]:
                self._added[target][part] += amount
            else:
                self._note_other(name, target, part)
        for script in effect["system"]["scriptData"].elements():
            if PREPARING.search(script["trigger"].text()):
                dotted = re.sub(r"""\[["']([\w-]+)["']\]""", r".\1", script["script"].text())
                for match in ASSIGNMENT.finditer(dotted):
                    self._note_other(name, match["target"], match["part"])

    def _note_other(self, name: str, target: str, part: str) -> None:
        self._others[target].append(name)
        if part in ("starting", "advances"):  # the system prices these as if they had been bought
            self._others["xp"].append(name)


def _addition(change: Node) -> int | None:
    """The whole number that a change adds, if that is all it does. Foundry 14 has `type` and `phase` for `mode`."""
    adds = change["mode"].value in (None, 2, "2") and change["type"].value in (None, "add")
    if not adds or change["phase"].value not in (None, "", "initial"):
        return None
    try:
        return change["value"].amount()
    except Refusal:  # a formula
        return None


def _counting(actor: Node) -> Iterator[Node]:
    """The effects that count. The macro's own are boons, which the campaign keeps apart from the totals."""
    yield from (own for own in actor["effects"].elements() if _is_on_actor(own) and not marks.flag(own).value)
    equipped = _equipped(actor)
    for item in actor["items"].elements():
        for effect in filter(_is_on_actor, item["effects"].elements()):
            transfer = _transfer(effect)
            stowed = transfer["equipTransfer"].flag() and item.path not in equipped
            if transfer["type"].text() in ("", "document") and not stowed and _is_chosen(item, effect):
                yield effect


def _transfer(effect: Node) -> Node:
    """Where an effect applies. The oldest exports keep this among the flags."""
    current = effect["system"]["transferData"]
    return current if current.value is not None else effect["flags"]["impmal"]["applicationData"]


def _is_on_actor(effect: Node) -> bool:
    return not effect["disabled"].flag() and _transfer(effect)["documentType"].text() in ("", "Actor")


def _is_chosen(item: Node, effect: Node) -> bool:
    """A talent's optional effects count only once they are picked."""
    if item["type"].text() != "talent":
        return True
    options = [option["id"].text() for option in item["system"]["effectOptions"]["list"].elements()]
    return effect["_id"].text() not in options or bool(item["system"]["effectChoices"][effect["_id"].text()].value)


def _equipped(actor: Node) -> set[str]:
    """The paths of the items that are worn, held, slotted into another that is, or cannot be put away."""
    hands, everything = actor["system"]["hands"], actor["items"].elements()
    in_hand = {hand["id"].text() for _, hand in hands.entries()} - {""}

    def is_in_use(item: Node) -> bool:
        if item["type"].text() not in EQUIPPABLE or item["system"]["equipped"]["force"].flag():
            return True
        if item["type"].text() == "weapon" and hands.value is not None:
            return item["_id"].text() in in_hand
        return item["system"]["equipped"]["value"].flag()

    in_use = list(filter(is_in_use, everything))
    slotted = {slot["id"].text() for item in in_use for slot in _slots(item)} - {""}
    return {item.path for item in in_use} | {item.path for item in everything if item["_id"].text() in slotted}


def _slots(item: Node) -> list[Node]:
    slots = item["system"]["slots"]
    return slots["list"].elements() if isinstance(slots.value, dict) else []
