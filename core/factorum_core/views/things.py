"""Everything on a sheet that can be edited, each with the command that edits it and its present values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, structs

from factorum_core import boons, effects, sheets
from factorum_core.endeavours import craft
from factorum_core.engine.commands import Command, command
from factorum_core.model import dates
from factorum_core.model.fields import Ref
from factorum_core.model.state import Boon, Character, Filled, Misfortune, Spiral, State, Value
from factorum_core.model.text import count, signed


class Thing(NamedTuple):
    label: str
    note: str
    edit: Command | None  # names the thing; any of its other keys changes it
    now: Filled
    place: Filled | None = None  # what `rename` and `remove` need to find it
    clear: Command | None = None  # or the command that takes it away


def _now(record: Struct | None = None, **values: Value) -> Filled:
    fields = structs.asdict(record) if record else {}
    return Filled(values={key: value for key, value in fields.items() if value is not None} | values)


def _places(ref: Ref, names: Iterable[str], **owner: str) -> Iterator[Filled]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name.casefold()] += 1
        yield Filled(values={"what": ref.value, "name": name, **owner, "nth": seen[name.casefold()]})


def _place(ref: Ref, name: str, **owner: str) -> Filled:
    return next(_places(ref, [name], **owner))


def _named(ref: Ref, names: list[str], **owner: str) -> Iterator[Thing]:
    return (
        Thing(name, ref.value, None, Filled(), place)
        for name, place in zip(names, _places(ref, names, **owner), strict=True)
    )


def _figure(label: str, note: str, edit: Command, key: str, value: int) -> Thing:
    return Thing(label, note, edit, _now(None, **{key: value}), clear=Command(edit.verb, values=edit.values | {key: 0}))


def _boons(holder: str, held: list[Boon]) -> Iterator[Thing]:
    for (kind, subject), uses in Counter((boon.kind, boon.subject) for boon in sheets.unspent(held)).items():
        edit = command("boon", who=holder, kind=kind, subject=subject)
        yield _figure(boons.word(Boon(kind, subject)), f"boon ×{uses}", edit, "uses", uses)


def of_character(who: Character) -> Iterator[Thing]:
    name = who.name
    edit_own = command("character", name=name)
    yield Thing("Purse", f"{who.solars:,}; $ gives or takes", edit_own, _now(solars=who.solars))
    yield Thing("Fate", str(who.fate), edit_own, _now(fate=who.fate))
    yield Thing("Status", f"{who.status}; present, absent or dead", edit_own, _now(status=who.status))
    yield Thing(name, "rename or remove the character", None, Filled(), _place(Ref.CHARACTER, name))
    for skill in who.skills:
        note = f"skill {skill.total}, {count(skill.advances, 'advance')}"
        yield Thing(
            skill.name,
            note,
            command("skill", who=name, skill=skill.name),
            _now(skill),
            _place(Ref.SKILL, skill.name, who=name),
        )
    for item, place in zip(who.items, _places(Ref.ITEM, (each.name for each in who.items), who=name), strict=True):
        edit = command("item", who=name, name=item.name, nth=place.values["nth"])
        yield Thing(effects.describe_item(item), "item", edit, _now(item), place)
    yield from _named(Ref.INJURY, who.injuries, who=name)
    yield from _named(Ref.AUGMETIC, who.augmetics, who=name)
    for contact in who.contacts:
        edit = command("contact", who=name, name=contact.name)
        yield Thing(
            contact.name,
            f"contact {signed(contact.influence)}",
            edit,
            _now(contact),
            _place(Ref.CONTACT, contact.name, who=name),
        )
    for faction, value in who.influence.items():
        yield _figure(
            faction, f"Influence {signed(value)}", command("influence", who=name, faction=faction), "value", value
        )
    for faction, times in who.fumbles.items():
        yield _figure(
            f"Fumbles with {faction}", str(times), command("fumbles", who=name, faction=faction), "count", times
        )
    yield from _boons(name, who.boons)
    yield Thing("Tech-priest", "yes" if who.tech_priest else "no", edit_own, _now(tech_priest=who.tech_priest))
    yield Thing("Invested money", f"{who.invested:,}", edit_own, _now(invested=who.invested))
    yield Thing(
        "Slots this downtime",
        signed(who.slots_now),
        command("slots", who=name, always=False),
        _now(extra=who.slots_now),
    )
    yield Thing(
        "Slots in every downtime",
        signed(who.slots_always),
        command("slots", who=name, always=True),
        _now(extra=who.slots_always),
    )


def of_party(state: State) -> Iterator[Thing]:
    patron, base = state.patron, state.base
    if patron.name or patron.slander_attempts:
        name = patron.name or "The Patron"
        yield Thing(name, "Patron", command("patron", name=name), _now(patron))
    for faction, value in patron.influence.items():
        edit = command("influence", who=sheets.PATRON, faction=faction)
        yield _figure(f"Patron with {faction}", f"Influence {signed(value)}", edit, "value", value)
    if base:
        yield Thing(base.name, f"base {signed(base.defences)}", command("base", name=base.name), _now(base))
    for expert in state.experts:
        yield Thing(
            expert.name, "expert", command("expert", name=expert.name), _now(expert), _place(Ref.EXPERT, expert.name)
        )
    for project, place in zip(
        state.projects, _places(Ref.PROJECT, (each.name for each in state.projects)), strict=True
    ):
        edit = command("project", name=project.name, kind=project.kind)
        note = f"{project.kind} project, {project.progress}/{project.needed} SL"
        if project.kind == craft.KEY:
            yield Thing(project.name, note, edit, _now(project), place)
        else:  # which is named for its subject, and has no figure but its progress
            removal = Command("remove", values=place.values)
            yield Thing(
                f"{project.kind.title()}: {project.name}", note, edit, _now(progress=project.progress), clear=removal
            )
    yield from _boons(sheets.PARTY, state.boons)
    yield from _named(Ref.FACTION, state.factions)
    yield from _named(Ref.DEBT, [each.name for each in state.debts])
    yield from _named(Ref.TEMPLATE, [each.name for each in state.templates])
    yield from _named(Ref.HOMEBREW, [each.name for each in state.recipes])
    yield Thing("Slots this downtime", "for everyone", command("slots", who=sheets.PARTY, always=False), _now(extra=0))
    yield campaign(state)


def campaign(state: State) -> Thing:
    now = _now(title=state.title, downtime=state.downtime, date=dates.date(state) if state.epoch else "none")
    return Thing("Title and date", f"{state.title} · {dates.date(state)}", command("campaign"), now)


def of_dynasty(state: State) -> Iterator[Thing]:
    yield Thing(
        "The ledger",
        "Profit Factor, achievement",
        command("dynasty"),
        _now(profit=state.profit, achievement=state.achievement),
    )
    for asset in state.assets:
        note = f"{asset.quality} {asset.kind}"
        yield Thing(asset.name, note, command("asset", name=asset.name), _now(asset), _place(Ref.ASSET, asset.name))
    yield from _named(Ref.DEBT, [each.name for each in state.debts])


def misfortune(shown: Misfortune, *, overruling: bool) -> Thing:
    """The plain command can only show or open one that has stopped spiralling; the rest takes `overrule`."""
    now = _now(shown, state=shown.state.value)
    if not overruling:
        keys = {"open", *(["hidden"] if shown.hidden else [])}
        keys |= {"loss", "limit", "every", "elapsed"} if shown.state is Spiral.SPIRALLING else set()
        now.values = {key: value for key, value in now.values.items() if key in keys}
    edit = command("overrule" if overruling else "misfortune", name=shown.name)
    return Thing(shown.name, "misfortune", edit, now, _place(Ref.MISFORTUNE, shown.name))
