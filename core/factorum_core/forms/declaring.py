"""Declaring for a character or the party, with the GM's power to fill gaps and overrule."""

from collections.abc import Sequence
from contextlib import suppress

from factorum_core.common import characters, notes
from factorum_core.common.declare import KIND, declare
from factorum_core.common.proposals import player_fields
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.obstacles import declare_obstacle
from factorum_core.engine.rulebook import kind_named, kind_of, kinds, rulebook
from factorum_core.forms import endeavour_menu, sketches
from factorum_core.forms.action import Action, find_action, game_actions
from factorum_core.forms.fill import fill, overruled
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.model.categories import CONTACTS, FACTIONS, SKILLS, AnyCategory
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Names
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import FACTION, SKILL, WHO
from factorum_core.model.state import Character, Endeavour, Phase, Stage, State
from factorum_core.model.text import listing
from factorum_core.views.types import Cursor


def _enter(form: Form, who: Character, category: AnyCategory, name: str, declaration: Command) -> None:
    scope, entering = f"{name}/", rulebook(form.state).verbs.get(category.key)
    if category is SKILLS:
        trained = characters.skill(WHO(who.name), SKILL(name), characters.ADVANCES(1))
        context = f"{name} goes on the sheet of {who.name}, with one advance."
        form.add(fill(form, trained, scope=scope, context=[context]))
    elif category is CONTACTS:
        known_as = characters.contact(WHO(who.name), characters.CONTACT(name), FACTION(declaration.get(FACTION)))
        form.add(fill(form, known_as, scope=scope, context=[f"{name} is new, and goes on the sheet of {who.name}."]))
    elif category is FACTIONS:
        form.add(notes.faction(notes.FACTION_NAME(name)))
    elif category.owned and entering:
        form.add(entering(WHO(who.name), entering.words[-1](name)))


def completed(form: Form, declaration: Command) -> Command:
    """Put on the sheet whatever a declaration names that is not there yet, and let the GM overrule what it lacks."""
    who = sheets.owner(form.state, declaration)
    for field in kind_named(form.state, declaration[KIND]).fields:
        if who and field.category and field in declaration and (field.required or isinstance(field, Names)):
            for name in declaration[field] if isinstance(field, Names) else [declaration[field]]:
                if not field.category.find(form.state, name, sheets.character_by_id(form.state, who.id)):
                    _enter(form, who, field.category, name, declaration)
    return overruled(form, declaration)


def _rejoin(form: Form, who: Character) -> None:
    """Bring back a character who missed the downtime, in the step in which they catch up."""
    if who.status == "absent" and form.state.phase is Phase.MISSION and rulebook(form.state).lead.rules.has_late:
        form.title = f"Catching up · {who.name}"
        form.confirm("brings them back to the party", [f"{who.name} is absent."], key="+rejoin")
        form.add(characters.character(characters.NAME(who.name), characters.STATUS("present")))


def declare_for(character: Id, others: Sequence[tuple[Option, Result]] = ()) -> Flow:
    """The menu of endeavours for a character, or with none for the party. `others` are choices to end it with."""

    def flow(form: Form) -> Result:
        state = form.state
        if reason := declare_obstacle(state):
            raise Refusal(reason)
        if character:
            _rejoin(form, sheets.character_by_id(state, character))
        state = form.state
        sheets.whole_party(state)
        who = sheets.check_present(sheets.character_by_id(state, character)) if character else None
        form.title = endeavour_menu.heading(state, "Declare", who)
        repeats = [repeat for hooks in prompt_hooks(state) for repeat in hooks.repeats(state, who)] if who else []
        first = [(option, form.commit(*commands)) for option, commands in repeats]
        chosen = endeavour_menu.choose(
            form,
            who,
            lambda kind: bool(who) or kind.scope == "group",
            [option for option, _ in first],
            [option for option, _ in others],
        )
        if isinstance(chosen, str):
            return next(result for option, result in (*first, *others) if option.value == chosen)
        if own := find_action(game_actions(state), chosen.command):
            return Open(own.flow(chosen.command))
        return form.commit(completed(form, endeavour_menu.fill_in(form, chosen, "declares it")))

    return flow


def declare_here(state: State, cursor: Cursor) -> Flow:
    """Declare for the character under the roster's cursor; else for the party, if there is anything for it to do."""
    as_a_party = any(kind.scope == "group" for kind in kinds(state))
    return declare_for(cursor.roster) if cursor.roster or as_a_party else for_whom


def for_whom(form: Form) -> Result:
    state, form.title = form.state, "Declare"
    allowance = rulebook(state).lead.rules.allowance
    choices = [
        (Option(who.id, who.name, allowance(state, who)), declare_for(who.id)) for who in sheets.whole_party(state)
    ]
    if any(kind.scope == "group" for kind in kinds(state)):
        choices.append((Option("+group", "The whole party"), declare_for("")))
    for kind in kinds(state):
        if own := find_action(game_actions(state), declare(KIND(kind.key))):
            choices.append((Option(f"+{kind.key}", kind.title), own.flow()))
    return Open(form.pick(WHO.key, "for", choices))


def _ask_gms_terms(form: Form, proposed: Command) -> Command:
    """Ask only for what a player cannot set: whatever they left blank stays so."""
    theirs = player_fields(form.state, proposed)
    return completed(form, fill(form, proposed, preview=endeavour_menu.preview, leave_out=theirs))


def _label(state: State, declaration: Command) -> str:
    """An endeavour's name in a list, whether or not it could be declared just now."""
    kind, who = kind_named(state, declaration[KIND]), sheets.owner(state, declaration) or state.characters[0]
    e = Endeavour(0, kind.key, kind.rules.game, [who.id], values=dict(declaration.values), rolls=bool(kind.roll_fields))
    with suppress(Refusal):
        kind.prepare(state, e)
    return kind.label(state, e)


def _reserve(state: State, declaration: Command) -> State:
    """A player may ask the GM to overrule a prerequisite, but not their allowance of endeavours."""
    sketch = sketches.sketch(state, declaration)
    e = sketch.endeavour
    if spent := list(kind_of(e).rules.needs(state, e)):
        raise Refusal(f"it needs {listing(spent)}, counting what already waits")
    e.stage = Stage.UNDERWAY if e.stage is Stage.DUE else e.stage  # a late one that is due would bar the next
    return sketch.state


DECLARE = Action(
    start=declare(),
    prompt=lambda form, _: Open(for_whom),
    rule=_ask_gms_terms,
    preview=endeavour_menu.preview,
    label=_label,
    reserve=_reserve,
)
