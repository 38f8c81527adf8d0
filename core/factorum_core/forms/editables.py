"""Everything on a sheet that can be edited, each with the command that edits it and its present values."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from factorum_core.common import characters, debts, effects, enter_project, rename, settings, time
from factorum_core.engine import projects, sheets
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import active_projects, active_templates, rulebook, worded
from factorum_core.forms.form import Option
from factorum_core.model import categories, dates
from factorum_core.model.categories import AnyCategory
from factorum_core.model.fields import AnyField, Argument, Number
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import FACTION, SKILL, WHO
from factorum_core.model.state import Character, Project, State
from factorum_core.model.text import fold, signed
from factorum_core.views.clocks import project_name
from factorum_core.views.types import Cursor


class Editable(NamedTuple):
    key: str  # finds it again, though the list may have changed
    label: str
    note: str
    edit: Command | None = None  # names it; any of the keys in `now` changes it
    now: tuple[Argument, ...] = ()  # a value of None is one that is not set, or is veiled
    place: Filled | None = None  # what `rename` and `remove` need to find it
    clear: Command | None = None  # or the command that takes it away
    renamed_by_edit: bool = False  # there is only one, so `edit` with another name renames it
    settle: tuple[Option, Command] | None = None  # a way to be done with it, which is offered first


def figure(key: str, label: str, note: str, edit: Command, field: Number, value: int) -> Editable:
    """A single number, which is removed by setting it to 0."""
    return Editable(key, label, note, edit, (field(value),), clear=edit.but(field(0)))


def placed(state: State, category: AnyCategory, who: Character | None = None) -> Iterator[tuple[Any, Editable]]:
    """Each thing of a category, as something that can be renamed and removed."""
    things, seen = category.held(state, who), Counter[str]()
    namesakes = Counter(fold(category.name_of(state, thing)) for thing in things)
    for thing in things:
        name = category.name_of(state, thing)
        seen[fold(name)] += 1
        nth = characters.NTH(seen[fold(name)] if namesakes[fold(name)] > 1 else None)
        place = rename.remove(rename.WHAT(category.key), rename.NAME(name), WHO(who.name if who else None), nth)
        yield thing, Editable(f"{category.key}/{thing.id}", name, category.key, place=Filled(values=place.values))


def named(state: State, category: AnyCategory, who: Character | None = None) -> list[Editable]:
    return [editable for _, editable in placed(state, category, who)]


def values_of(thing: object, *fields: AnyField) -> tuple[Argument, ...]:
    """Each field with the value of the thing's attribute of the same name: the reverse of `assign`."""
    return tuple(field(getattr(thing, field.key)) for field in fields)


def edited_by(state: State, category: AnyCategory, verb: Verb, *fields: AnyField, note: str = "") -> Iterator[Editable]:
    """Each thing of a category, as edited by a verb whose one word is its name. In `note`, `{0}` is the thing."""
    for thing, editable in placed(state, category):
        edit, now = verb(verb.words[0](thing.name)), values_of(thing, *fields)
        yield editable._replace(note=note.format(thing) or editable.note, edit=edit, now=now)


def of_items(state: State, who: Character) -> Iterator[Editable]:
    """One for each sort of item. Any change but to its count is made to the first of that sort."""
    counts, listed = Counter(map(effects.describe_item, who.items)), set[str]()
    for item, editable in placed(state, categories.ITEMS, who):
        nth = characters.NTH(editable.place.get(characters.NTH) if editable.place else None)
        if (label := effects.describe_item(item)) in listed:
            continue
        listed.add(label)
        note = "in the stash" if who is state.stash else editable.note
        yield editable._replace(
            label=label,
            note=f"{note}, one of {counts[label]:,}" if counts[label] > 1 else note,
            edit=characters.item(WHO(who.name), characters.ITEM(item.name), nth),
            now=(*values_of(item, characters.QUALITIES, characters.FLAWS), characters.COUNT(counts[label])),
        )


def of_character(state: State, who: Character) -> Iterator[Editable]:
    whose = WHO(who.name)
    status = characters.STATUS(who.status)
    yield Editable(
        "status",
        "Status",
        f"{who.status}; present, absent, retired or dead",
        characters.character(characters.NAME(who.name)),
        (status,),
    )
    for character, editable in placed(state, categories.CHARACTERS):
        if character is who:
            yield editable._replace(note="rename or remove the character")
    for skill, editable in placed(state, categories.SKILLS, who):
        yield editable._replace(
            note=f"skill {categories.SKILLS.note(state, skill)}",
            edit=characters.skill(whose, SKILL(skill.name)),
            now=(characters.TOTAL(skill.total), characters.ADVANCES(skill.advances)),
        )
    yield from of_items(state, who)
    for contact, editable in placed(state, categories.CONTACTS, who):
        yield editable._replace(
            note=f"contact {signed(contact.regard)}",
            edit=characters.contact(whose, characters.CONTACT(contact.name)),
            now=(FACTION(categories.faction_of(state, contact)),),
        )


def _project(state: State, project: Project, editable: Editable) -> Editable:
    editable = editable._replace(
        note=f"{project.kind} project, {project.progress}/{project.needed} {worded(state, '{levels}')}",
        edit=enter_project.project(enter_project.NAME(editable.label), enter_project.KIND(project.kind)),
        now=(enter_project.PROGRESS(project.progress),),
    )
    if project.about or project.kind not in rulebook(state).project_kinds:  # named for its subject, so not renamed
        assert editable.place
        return editable._replace(
            label=project_name(state, project), place=None, clear=rename.remove().plus(editable.place)
        )
    return editable._replace(now=(*editable.now, enter_project.NEEDED(project.needed)))


def of_projects(state: State) -> list[Editable]:
    active = active_projects(state)
    listed = placed(state, projects.PROJECTS)
    return [_project(state, project, editable) for project, editable in listed if project in active]


def of_debts(state: State) -> Iterator[Editable]:
    for debt, editable in placed(state, categories.DEBTS):
        nth = debts.NTH(editable.place.get(debts.NTH) if editable.place else None)
        wait = None if debt.day is None or debt.day <= state.day else debt.day - state.day
        owed = (unit.field(debt.owed.get(unit.field.key)) for unit in debts.units(state))
        payment = debts.debt(debts.NAME(debt.name), nth, debts.PAID(True))
        yield editable._replace(
            settle=(Option(debts.PAID.key, note=debts.PAID.help), payment),
            note=", ".join(["debt", *debts.terms(state, debt)]),
            edit=debts.debt(debts.NAME(debt.name), nth),
            now=(*owed, debts.CREDITOR(debt.creditor or None), debts.DUE(wait)),
        )


def _of_reminders(state: State) -> Iterator[Editable]:
    for reminder, editable in placed(state, categories.REMINDERS):
        now = (time.DAYS(reminder.day - state.day), time.EVERY(reminder.every))
        yield editable._replace(edit=time.reminder(time.WORDS(reminder.name)), now=now)


def heading(state: State) -> Editable:
    date = dates.date(state) if dates.epoch(state) else "none"
    now = (settings.TITLE(state.title), settings.DATE(date), settings.DOWNTIME(state.downtime))
    return Editable("heading", "Title and date", f"{state.title} · {dates.date(state)}", settings.campaign(), now)


def shared(state: State) -> list[Editable]:
    """The editable things that belong to the whole table."""
    templates = active_templates(state)
    return [
        *of_projects(state),
        *named(state, categories.FACTIONS),
        *of_debts(state),
        *_of_reminders(state),
        *(editable for template, editable in placed(state, categories.TEMPLATES) if template in templates),
        *named(state, categories.DEFINITIONS),
        heading(state),
    ]


def with_field(so_far: list[Editable], extra: dict[str, Argument]) -> list[Editable]:
    """The same things, with one more field that can be changed for those whose key is in `extra`."""
    return [row._replace(now=(*row.now, extra[row.key])) if row.key in extra else row for row in so_far]


def is_of_the_party(cursor: Cursor) -> bool:
    """Whether `e` and `d` at this cursor offer what belongs to the party as a whole."""
    return not cursor.character and cursor.group in ("", sheets.PARTY)
