"""Declaring an endeavour, and cancelling one."""

from factorum_core import effects, house, sheets
from factorum_core.endeavours import kind_named, kind_of, kinds
from factorum_core.endeavours.background import AGO, MISFORTUNE
from factorum_core.endeavours.kind import Kind
from factorum_core.engine import offers, phases
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import WHO, AnyField, Flag, Name, Names, Number, Offer, Ref
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, Endeavour, Filled, Order, Plan, Stage, State, Tweak
from factorum_core.model.text import find, listing, same, spelling


def _kinds(state: State, _: Filled) -> list[Offer]:
    return [Offer(kind.key, kind.title) for kind in kinds(state)]


def _endeavours(state: State, _: Filled) -> list[Offer]:
    return [Offer(str(e.id), f"{kind_of(e).label(e)} · {e.stage}") for e in state.endeavours]


def _others(state: State, given: Filled) -> list[Offer]:
    others = (each for each in sheets.party(state) if not same(each.name, given.get(WHO)))
    return [Offer(each.name, f"slots left: {sheets.slots_left(state, each)}") for each in others]


KIND = Name("endeavour", "the kind of endeavour", required=True, offers=_kinds)
ID = Number("id", "the endeavour's number", low=1, required=True, offers=_endeavours)
HELPERS = Names("helpers", "others who each give a slot for Advantage", ref=Ref.CHARACTER, offers=_others, default=[])
WITHOUT = Names("without", "members left out, which must be waived", ref=Ref.CHARACTER, offers=_others, default=[])
WAIVE = Flag("waive", "overrule prerequisites and lack of slots")
TEMPLATE = Name("template", "a kept declaration that fills in the other fields", ref=Ref.TEMPLATE)
KEEP = Flag("keep", "keep this declaration as a template")
COMMON = (WHO, HELPERS, WITHOUT, WAIVE, TEMPLATE, KEEP)


def declaration_fields(kind: Kind) -> tuple[AnyField, ...]:
    if kind.scope == "group":
        return (*kind.fields, WITHOUT, WAIVE, TEMPLATE, KEEP)
    return (WHO, *kind.fields, *([HELPERS] if kind.takes_helpers else []), WAIVE, TEMPLATE, KEEP)


def _own_values(state: State, kind: Kind, command: Command) -> Filled:
    """The kind's own fields: those given, over those of the template."""
    own = Filled(values={field.key: command[field] for field in kind.fields if field in command})
    if TEMPLATE in command:
        template = sheets.known(
            [each for each in state.templates if each.kind == kind.key], command[TEMPLATE], "template"
        )
        ousted = {field.key for pair in kind.rivals if any(field in own for field in pair) for field in pair}
        own.values = {key: value for key, value in template.values.items() if key not in ousted} | own.values
    for one, other in kind.rivals:
        if one in own and other in own:
            raise Refusal(f"give {one.key} or {other.key}, not both")
    for field in kind.fields:
        if field.required and field not in own:
            raise field.missing()
    return own


def _people(state: State, kind: Kind, command: Command) -> tuple[list[Character], list[Character]]:
    """The members and the helpers."""
    if kind.scope == "group":
        left_out = [sheets.character(state, name).name for name in command[WITHOUT]]
        members = [each for each in sheets.whole_party(state) if each.name not in left_out]
        if not members:
            raise Refusal("that leaves out the whole party")
        return members, []
    people = [sheets.present(state, name) for name in (command[WHO], *command[HELPERS])]
    if len({each.name for each in people}) < len(people):
        raise Refusal("helpers must be other characters, each named once")
    return people[:1], people[1:]


def _draft(state: State, kind: Kind, members: list[Character], helpers: list[Character], own: Filled) -> Endeavour:
    e = Endeavour(state.next_id, kind.key, [each.name for each in members], values=dict(own.values))
    e.helpers = [each.name for each in helpers]
    e.tweaks = [Tweak() for _ in members]
    e.rolls = bool(kind.roll_fields)
    e.order = Order() if kind.scope == "background" else None
    e.recipe = find(state.recipes, kind.key)
    for field in kind.fields:
        if isinstance(field, Name) and field.ref and field in e:
            names = (offer.value for offer in offers.known(state, field.ref, members[0]))
            e[field] = spelling(names, e[field]) or e[field]
    kind.prepare(state, e)
    if helpers and not e.rolls:
        raise Refusal("this takes no test, so there is nothing to help with")
    e.stage = Stage.DECLARED if e.rolls else Stage.UNDERWAY
    return e


def declare(turn: Turn, command: Command) -> None:
    state, kind = turn.state, kind_named(turn.state, command[KIND])
    own = _own_values(state, kind, command)
    members, helpers = _people(state, kind, command)
    e = _draft(state, kind, members, helpers, own)
    phases.make(state, "declare", e)
    turn.endeavour = e.id

    givers = [] if e.order else members + helpers
    lacking = list(kind.needs(state, e))
    if kind.scope == "group" and len(members) < len(sheets.party(state)):
        lacking.append("the whole party")
    if spent := [each.name for each in givers if not sheets.slots_left(state, each)]:
        lacking.append(f"a free slot from {listing(spent)}")
    e.waived = command[WAIVE]
    if lacking and not e.waived:
        raise Unmet(kind.title, lacking)

    for each in givers:
        state.uses_slots = True
        if sheets.slots_left(state, each):
            each.slots_spent += 1
            e.slots_from.append(each.name)
    e.paid = kind.cost(state, e)
    for each in members:
        effects.money(turn, each, -e.paid)
    for field in kind.fields:
        if field.ref is Ref.FACTION:
            effects.encounter(state, e[field])
    _announce(turn, kind, e, lacking)
    kind.begin(turn, e)
    state.endeavours.append(e)
    state.next_id += 1
    if kind.scope == "individual" and kind.repeatable:
        members[0].plans.append(Plan(kind.key, values=dict(e.values)))
    if command[KEEP]:
        _keep(turn, kind, e, own)


def _announce(turn: Turn, kind: Kind, e: Endeavour, lacking: list[str]) -> None:
    state, group = turn.state, kind.scope == "group"
    whole = len(e.members) == len(sheets.party(state))
    subject = "The party sets" if group and whole else f"{listing(e.members)} {'set' if e.members[1:] else 'sets'}"
    text = f"{subject} out to {kind.doing(state, e)}"
    if e.helpers:
        text += f", helped by {listing(e.helpers)}"
    if e.paid:
        text += f", paying {house.money(state, e.paid)}{' each' if group else ''}"
    if e.waived:
        text += f" (the GM waives {'the need for ' + listing(lacking) if lacking else 'any prerequisites'})"
    turn.say(Topic.DECLARATION, text, who=e.members + e.helpers)


def _keep(turn: Turn, kind: Kind, e: Endeavour, own: Filled) -> None:
    values = {key: value for key, value in own.values.items() if key not in (MISFORTUNE.key, AGO.key)}
    name = kind.label(e)
    turn.state.templates = [each for each in turn.state.templates if not same(each.name, name)]
    turn.state.templates.append(Plan(kind.key, name, values=values))


def cancel(turn: Turn, command: Command) -> None:
    state, e = turn.state, sheets.endeavour(turn.state, command[ID])
    phases.make(state, "cancel", e)
    state.endeavours.remove(e)
    kind, members = kind_of(e), [sheets.character(state, name) for name in e.members]
    rolled = " after its roll" if e.rolls and e.stage is not Stage.DECLARED else ""
    text = f"{'The party' if kind.scope == 'group' else e.who} calls off “{kind.label(e)}”{rolled}"
    if not e.aged:
        for each in members:
            effects.money(turn, each, e.paid)
        back = [effects.return_slots(state, e)] if e.slots_from else []
        back += [f"the outlay of {house.money(state, e.paid)} is returned"] if e.paid else []
        text += f": {listing(back)}" if back else ""
        if (plan := Plan(e.kind, values=e.values)) in members[0].plans:
            members[0].plans.remove(plan)
    turn.say(Topic.DECLARATION, text, who=e.members + e.helpers, tests=e.tests)
    kind.cancel(turn, e)


VERBS = (
    Verb(
        "declare",
        "Declare an endeavour, paying its slots and costs",
        declare,
        "declare income who=Vex skill=Stealth",
        words=(KIND,),
        keys=COMMON,
        keys_for=lambda state, command: declaration_fields(kind_named(state, command[KIND])),
    ),
    Verb("cancel", "End an endeavour with no outcome", cancel, "cancel 1", words=(ID,)),
)
