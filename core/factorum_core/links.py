"""Everywhere that one thing in a campaign names another, so that a rename keeps every link."""

from collections.abc import Iterator

from msgspec import structs

from factorum_core import boons
from factorum_core.endeavours import kind_named, kind_of, whispers
from factorum_core.model.checks import Test
from factorum_core.model.fields import AnyField, Names, Ref
from factorum_core.model.state import Character, Endeavour, Filled, State
from factorum_core.model.text import find, same


def _declarations(state: State, owner: Character | None) -> Iterator[tuple[Filled, tuple[AnyField, ...]]]:
    """Endeavours, habits and templates with their fields: one character's, or everyone's."""
    for e in state.endeavours:
        if owner is None or e.who == owner.name:
            yield e, kind_of(e).fields
    plans = [plan for who in ([owner] if owner else state.characters) for plan in who.plans + who.last_plans]
    for plan in plans + ([] if owner else state.templates):
        yield plan, kind_named(state, plan.kind).fields


def depending_on(state: State, ref: Ref, name: str) -> list[Endeavour]:
    """The unresolved endeavours that involve a character, or name a faction or misfortune."""
    if ref is Ref.CHARACTER:
        return [e for e in state.endeavours if name in e.members + e.helpers]
    return [
        e for e in state.endeavours if any(each.ref is ref and same(e.get(each), name) for each in kind_of(e).fields)
    ]


def relink(state: State, ref: Ref, old: str, new: str, owner: Character | None) -> None:
    def follow(name: str) -> str:
        return new if same(name, old) else name

    def retold(test: Test) -> Test:
        """A copy, since the log entry of the roll holds the test as it was."""
        if ref is Ref.CHARACTER:
            return structs.replace(test, who=follow(test.who))
        theirs = ref is Ref.SKILL and owner and test.who == owner.name
        return structs.replace(test, skill=follow(test.skill)) if theirs else test

    for given, fields in _declarations(state, owner):
        for field in fields:
            if field.ref is ref and field in given:
                given[field] = list(map(follow, given[field])) if isinstance(field, Names) else follow(given[field])
    for who in [owner] if owner else state.characters:
        for boon in who.boons:
            if boons.BOONS[boon.kind].about is ref and boon.subject:
                boon.subject = follow(boon.subject)
    for project in state.projects:
        recipe = find(state.recipes, project.kind)
        if project.kind in whispers.AIM.among and ref is Ref.FACTION:
            project.name = follow(project.name)
        elif recipe and ref in recipe.fields.values() and project.name.startswith(title := f"{recipe.title}: "):
            subjects = f", {project.name.removeprefix(title)}, "  # a homebrew project is named for its subjects
            project.name = title + subjects.replace(f", {old}, ", f", {new}, ")[2:-2]
        if ref is Ref.CHARACTER and project.payer:
            project.payer = follow(project.payer)
    for e in state.endeavours:
        e.tests = list(map(retold, e.tests))
        if e.order:
            e.order.assists = list(map(retold, e.order.assists))
        if ref is Ref.CHARACTER:
            e.members, e.helpers, e.slots_from = (
                list(map(follow, names)) for names in (e.members, e.helpers, e.slots_from)
            )
        elif ref is Ref.SKILL and owner:
            for name, tweak in zip(e.members, e.tweaks, strict=True):
                tweak.skill = follow(tweak.skill) if tweak.skill and name == owner.name else tweak.skill
    if ref is Ref.FACTION:
        state.patron.influence = {follow(name): value for name, value in state.patron.influence.items()}
        for who in state.characters:
            who.influence = {follow(name): value for name, value in who.influence.items()}
            who.fumbles = {follow(name): value for name, value in who.fumbles.items()}
            for contact in who.contacts:
                contact.faction = contact.faction and follow(contact.faction)
