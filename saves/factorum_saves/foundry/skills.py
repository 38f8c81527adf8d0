"""An actor's skills and specialisations, added up from their parts."""

from collections import defaultdict
from typing import NamedTuple

from factorum_core.common.characters import ADVANCES, ITEM, TOTAL
from factorum_core.common.merging import parts
from factorum_core.common.merging.merge import Incoming
from factorum_core.games.maledictum import characteristics
from factorum_core.games.maledictum.advances.rules import PER_ADVANCE, VALUE
from factorum_core.games.maledictum.names import SKILL_NAMES
from factorum_core.games.maledictum.sheet.parts import CHARACTERISTICS
from factorum_core.games.maledictum.sheet.roster import SKILLS
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.sheet_records import Figure
from factorum_core.model.text import figure, quoted, spelling
from factorum_saves.contents import Contents, at
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import Node, english_name, items

NAMES = {name.split()[0].lower(): name for name in SKILLS}
FIXED_CHARACTERISTIC = ("presence", "piloting")  # old exports have these two the wrong way round


class SkillFigures(NamedTuple):
    total: int
    advances: int


def read(actor: Node, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    _characteristics(actor, effects, sheet, contents)
    ratings: dict[str, SkillFigures] = {}
    refs: dict[str, str] = {}
    skill_totals: dict[str, tuple[str, int]] = {}
    for key, skill in actor["system"]["skills"].entries():
        name = NAMES.get(key) or Node(key.capitalize(), skill.path).name(SKILL, contents.remarks)
        usual = SKILLS.get(name, "")
        rests_on = usual if key in FIXED_CHARACTERISTIC else skill["characteristic"].text() or usual
        characteristic = actor["system"]["characteristics"][rests_on]
        if characteristic.value is None:
            raise Refusal(f"{skill.path} rests on the characteristic {quoted(rests_on)}, which is not in the file")
        own, base = f"skills.{key}", f"characteristics.{rests_on}"
        with at(name):
            total = sum(characteristic[part].amount() for part in ("starting", "advances", "modifier"))
            advances = skill["advances"].amount()  # those bought: one that an effect lends goes only into the total
            total += effects.added(base) + skill["modifier"].amount() + effects.added(own, "modifier")
            total += PER_ADVANCE * (advances + effects.added(own, "advances"))
            ratings[name] = _rating(total, advances)
        skill_totals[key] = (name, total)
        effects.note_total(f"{name} {max(total, 0)}", own, base)
    english = _english_names(actor)
    for item in items(actor, "specialisation"):
        subject, key = item["name"].name(ITEM, contents.remarks), item["system"]["skill"].text()
        if key not in skill_totals:
            contents.left_out.append(f"the specialisation {subject}, which belongs to none of the actor's skills")
            continue
        skill_name, total = skill_totals[key]
        name = english.get(item.path) or _full_name(skill_name, subject)
        with at(name):
            advances = item["system"]["advances"].amount()
            rating = _rating(total + PER_ADVANCE * advances, advances)
        if twin := spelling(ratings, name):
            contents.left_out.append(f"the lesser of two specialisations called {twin}")
            name, rating = twin, max(rating, ratings[twin])
        ratings[name], refs[name] = rating, item.id
    sheet.whole |= {parts.TOTALS.key, parts.ADVANCES.key}
    for name, (sum_of_parts, bought) in ratings.items():
        sheet.figures.append(Figure(parts.TOTALS.key, name, sum_of_parts, ref=refs.get(name, "")))
        sheet.figures.append(Figure(parts.ADVANCES.key, name, bought, ref=refs.get(name, "")))


def _full_name(skill: str, subject: str) -> str:
    return subject if subject.startswith(f"{skill} (") else f"{skill} ({subject})"


def _english_names(actor: Node) -> dict[str, str]:
    """The rules' name for each translated specialisation, by its path.

    Several that were copied from one original and renamed, such as the Lore of two planets, keep their own names.
    """
    copies: defaultdict[str, list[Node]] = defaultdict(list)
    for item in items(actor, "specialisation"):
        skill = NAMES.get(item["system"]["skill"].text(), "")
        if known := spelling(SKILL_NAMES, _full_name(skill, english_name(item))):
            copies[known].append(item)
    alike = {name: found for name, found in copies.items() if len({item["name"].text() for item in found}) == 1}
    return {item.path: name for name, found in alike.items() for item in found}


def _characteristics(actor: Node, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    for name, short in characteristics.SHORT.items():
        own, target = actor["system"]["characteristics"][short.lower()], f"characteristics.{short.lower()}"
        if own.value is None:
            continue
        value = max(sum(own[part].amount() for part in ("starting", "advances", "modifier")) + effects.added(target), 0)
        if value > VALUE.high:
            contents.left_out.append(f"{name} of {figure(value)}, which cannot be above {VALUE.high}")
        else:
            sheet.figures.append(Figure(CHARACTERISTICS.key, name, value))
            effects.note_total(f"{name} {value}", target)


def _rating(total: int, advances: int) -> SkillFigures:
    if total > TOTAL.high:
        raise Refusal(f"its total comes to {figure(total)}, and must be from {TOTAL.shape}")
    if not ADVANCES.low <= advances <= ADVANCES.high:
        raise Refusal(f"it has {figure(advances)} advances, and must have from {ADVANCES.shape}")
    return SkillFigures(max(total, 0), advances)
