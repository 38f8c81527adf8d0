"""Declaring an endeavour, and cancelling one."""

from factorum_core.common import effects
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import kind_named, kind_of, kinds, label, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CHARACTERS, FACTIONS, TEMPLATES
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import Fields, Flag, Name, Names, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Thing
from factorum_core.model.references import current_values, tie
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Endeavour, Stage, State, Template
from factorum_core.model.text import find, listing, same, unknown
from factorum_core.model.wording import Clause, Wording


def _kinds(state: State, _: Filled) -> list[Offer]:
    return [Offer(kind.key, kind.title) for kind in kinds(state)]


def _endeavours(state: State, _: Filled) -> list[Offer]:
    return [Offer(str(e.number), f"{label(state, e)} · {e.stage}") for e in state.endeavours]


def _others(state: State, given: Filled) -> list[Offer]:
    others = (character for character in sheets.party(state) if not same(character.name, given.get(WHO)))
    return [Offer(character.name, rulebook(state).lead.rules.allowance(state, character)) for character in others]


KIND = Name("endeavour", "the kind of endeavour", required=True, offers=_kinds, closed=True)
ID = Number("id", "the endeavour's number", low=1, required=True, offers=_endeavours, closed=True, label="endeavour")
HELPERS = Names("helpers", "others who each give a slot for Advantage", category=CHARACTERS, offers=_others, default=[])
WITHOUT = Names("without", "members left out, which must be waived", category=CHARACTERS, offers=_others, default=[])
WAIVE = Flag("waive", "allow it, whatever it lacks", label="overrule")
TEMPLATE = Name("template", "a kept declaration that fills in the other fields", category=TEMPLATES, closed=True)
KEEP = Flag("keep", "remember these answers, to offer them again")
LATE = Flag("late", "in {a mission}, catch up with what was left of the downtime before")
COMMON: Fields = (WHO, HELPERS, WITHOUT, LATE, WAIVE, TEMPLATE, KEEP)

SETS_OUT = Wording("sets-out", "sets out to {aim}[{terms}]")
SET_OUT = Wording("set-out", "{members} set out to {aim}[{terms}]")
CALLS_OFF = Wording("calls-off", "calls off “{endeavour}”[{terms}]")
TAKES_BACK = Wording("takes-back", CALLS_OFF.log, recap="")  # before any time has passed


def declaration_fields(kind: Kind) -> Fields:
    if kind.scope == "group":
        return (*kind.fields, WITHOUT, WAIVE, TEMPLATE, KEEP)
    helpers, late = [HELPERS] if kind.takes_helpers else [], [LATE] if kind.rules.has_late else []
    return (WHO, *kind.fields, *helpers, *late, WAIVE, TEMPLATE, KEEP)


def player_fields(kind: Kind) -> Fields:
    """The fields of a declaration that a player may set."""
    shared = (field for field in declaration_fields(kind) if field in (WHO, HELPERS, LATE))
    return (KIND, *kind.players, *shared)


def _keys(state: State) -> Fields:
    book = rulebook(state)
    has = {HELPERS.key: book.lead.rules.has_helpers, LATE.key: book.lead.rules.has_late}
    return tuple(field for field in COMMON if has.get(field.key, True))


def _keys_for(state: State, command: Command) -> Fields:
    """The keys of a declaration. With a template none is required, since the template may give it."""
    fields = declaration_fields(kind_named(state, command[KIND]))
    return tuple(field.but(required=False) for field in fields) if TEMPLATE in command else fields


def template_values(state: State, template: Template) -> Filled:
    return Filled(values=current_values(state, template, kind_named(state, template.kind).fields))


def _own_values(state: State, kind: Kind, command: Command) -> Filled:
    """The kind's own fields: those given, over those of the template."""
    own = Filled(values={field.key: command[field] for field in kind.fields if field in command})
    if TEMPLATE in command:
        templates = [candidate for candidate in state.templates if candidate.kind == kind.key]
        template = find(templates, command[TEMPLATE])
        if template is None:
            raise Refusal(unknown("template", command[TEMPLATE], (candidate.name for candidate in templates)))
        ousted = {field.key for pair in kind.rivals if any(field in own for field in pair) for field in pair}
        kept = template_values(state, template).values
        own.values = {key: value for key, value in kept.items() if key not in ousted} | own.values
    for one, other in kind.rivals:
        if one in own and other in own:
            raise Refusal(f"give {one.key} or {other.key}, not both")
    for field in kind.fields:
        if field.required and field not in own:
            raise field.missing()
    return own


def _people(state: State, kind: Kind, command: Command) -> tuple[list[Character], list[Character]]:
    """The members and the helpers that a declaration names."""
    if kind.scope == "group":
        left_out = [sheets.character(state, name).id for name in command[WITHOUT]]
        members = [character for character in sheets.whole_party(state) if character.id not in left_out]
        if not members:
            raise Refusal("that leaves out the whole party")
        return members, []
    people = [sheets.present(state, name) for name in (command[WHO], *command[HELPERS])]
    if len({character.id for character in people}) < len(people):
        raise Refusal("helpers must be other characters, each named once")
    return people[:1], people[1:]


def _draft(state: State, kind: Kind, members: list[Character], helpers: list[Character], own: Filled) -> Endeavour:
    e = Endeavour(state.next_endeavour, kind.key, kind.rules.game, [who.id for who in members], values=dict(own.values))
    for field in kind.fields:
        if field.secret and field in e:  # an endeavour's values are public
            e.typed_dice[field.key] = e[field]
            del e.values[field.key]
    e.helpers = [who.id for who in helpers]
    e.adjustments = [Filled() for _ in members]
    e.rolls = bool(kind.roll_fields)
    e.definition = find(state.definitions, kind.key)
    tie(state, e, kind.fields, members[0])
    kind.prepare(state, e)
    if helpers and not e.rolls:
        raise Refusal("this takes no test, so there is nothing to help with")
    e.stage = Stage.DECLARED if e.rolls else Stage.UNDERWAY
    return e


def _make_late(state: State, e: Endeavour) -> None:
    """Make an endeavour a late one. No days pass for it, so it is due as soon as it is rolled."""
    if reason := phases.not_in_a_mission(state, e):
        raise Refusal(f"late is for catching up, and {reason}")
    if e.long:
        raise Refusal("only a short endeavour can be declared late")
    e.late = True
    e.stage = e.stage if e.rolls else Stage.DUE


def _intention(state: State, kind: Kind, e: Endeavour, terms: str) -> tuple[Clause, Thing | None]:
    """What a declaration's entry tells, and its subject."""
    members, aim = sheets.members(state, e), kind.doing(state, e)
    if len(members) == len(sheets.party(state)):
        return SETS_OUT(aim=aim, terms=terms), kind.doer(state, e)
    if len(members) == 1:
        return SETS_OUT(aim=aim, terms=terms), members[0]
    return SET_OUT(members=members, aim=aim, terms=terms), None


def _terms(e: Endeavour, helpers: list[Character], cost: str, lacking: list[str]) -> str:
    text = f", helped by {listing(who.name for who in helpers)}" if helpers else ""
    if cost:
        text += f", {cost}"
    if e.waived:
        text += f" (the GM waives {'the need for ' + listing(lacking) if lacking else 'any prerequisites'})"
    return text


def _keep(turn: Turn, kind: Kind, e: Endeavour, own: Filled) -> None:
    state, one_off = turn.state, [field.key for field in kind.fields if field.secret or field in kind.one_off_fields]
    name = kind.label(state, e)
    values = {key: value for key, value in own.values.items() if key not in one_off}
    template = Template(turn.new_id(TEMPLATES, name), name, kind.key, values=values)
    tie(state, template, kind.fields, sheets.actor(state, e))
    state.templates = [*(kept for kept in state.templates if not same(kept.name, name)), template]


@verb(
    "Declare an endeavour, paying what it costs",
    "declare freeform who=Vex name=Carousing",
    words=(KIND,),
    keys=_keys,
    keys_for=_keys_for,
)
def declare(turn: Turn, command: Command) -> None:
    state, kind = turn.state, kind_named(turn.state, command[KIND])
    own = _own_values(state, kind, command)
    members, helpers = _people(state, kind, command)
    e = _draft(state, kind, members, helpers, own)
    if command[LATE]:
        _make_late(state, e)
    phases.DECLARE.make(state, e)
    turn.endeavour = e.number

    lacking = list(kind.needs(state, e))
    if kind.scope == "group" and len(members) < len(sheets.party(state)):
        lacking.append("the whole party")
    lacking += kind.rules.needs(state, e)
    e.waived = command[WAIVE]
    if lacking and not e.waived:
        raise Unmet(kind.title, lacking)

    for field in kind.fields:
        if field.category is FACTIONS and field in e:
            effects.encounter(turn, e[field])
    tie(state, e, kind.fields, members[0])
    cost = kind.rules.take(turn, kind, e)
    what, subject = _intention(state, kind, e, _terms(e, helpers, cost, lacking))
    turn.say(Topic.DECLARATION, what, subject, who=members + helpers)
    kind.begin(turn, e)
    state.endeavours.append(e)
    state.next_endeavour += 1
    if command[KEEP]:
        _keep(turn, kind, e, own)


@verb("End an endeavour with no outcome", "cancel 1", words=(ID,))
def cancel(turn: Turn, command: Command) -> None:
    state, e = turn.state, sheets.endeavour(turn.state, command[ID])
    phases.CANCEL.make(state, e)
    state.endeavours.remove(e)
    turn.endeavour = e.number
    kind = kind_of(e)
    terms = " after its roll" if e.rolls and e.stage is not Stage.DECLARED else ""
    if not e.aged and (returned := kind.rules.give_back(turn, kind, e)):
        terms += f": {listing(returned)}"
    what = (CALLS_OFF if e.aged else TAKES_BACK)(endeavour=kind.titled(state, e), terms=terms)
    turn.say(Topic.DECLARATION, what, kind.doer(state, e), who=sheets.everyone_in(state, e), tests=e.tests)
    kind.cancel(turn, e)
