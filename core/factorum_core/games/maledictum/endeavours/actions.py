"""Declaring for each character who has a free slot in turn, or as they did last downtime."""

from factorum_core.common import time
from factorum_core.common.declare import KIND, declare
from factorum_core.common.week import week
from factorum_core.engine import projects, sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import kind_named, label
from factorum_core.forms.action import Action
from factorum_core.forms.declaring import declare_for
from factorum_core.forms.editables import Editable, with_field
from factorum_core.forms.endeavour_menu import CHOICE
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result, followed_by
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum import slots
from factorum_core.games.maledictum.data import Materials, Party, Sheet
from factorum_core.games.maledictum.endeavours import craft
from factorum_core.games.maledictum.endeavours.rules import with_free_slots
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled, Id
from factorum_core.model.references import current_values
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing
from factorum_core.views.types import Cursor


def _waiting(state: State, skipped: tuple[Id, ...] = ()) -> list[Character]:
    return [who for who in sheets.party(state) if slots.left(state, who) and who.id not in skipped]


def round_the_table(skipped: tuple[Id, ...] = ()) -> Flow:
    def flow(form: Form) -> Result:
        waiting = _waiting(form.state, skipped)
        if not waiting:
            return Commit()
        who = waiting[0]
        skip = Option("+skip", "Skip", f"on to the next; {who.name} keeps the slot")
        if form.answers.get(CHOICE) == skip.value:
            return Open(round_the_table((*skipped, who.id)))
        return followed_by(declare_for(who.id, [(skip, Commit())]), lambda _: Open(round_the_table(skipped)))(form)

    return flow


def _before_a_week(state: State) -> list[str]:
    """What would keep players from settling a week without the GM."""
    party, lines = sheets.party(state), []
    if party and not with_free_slots(state):
        lines.append("Nobody has a free slot; slots come back when a mission ends.")
    if blank := [who.name for who in party if not (who.skills or Sheet.of(who).characteristics)]:
        lines.append(f"Rolls will wait for you until n or i enters the characteristics of {listing(blank)}.")
    return lines


class EndeavourPrompts(PromptHooks):
    def repeats(self, state: State, who: Character) -> list[tuple[Option, list[Command]]]:
        """Offer those of a character's declarations of last downtime that can be made again now."""
        commands, labels = [], []
        for plan in () if Sheet.of(who).plans else Sheet.of(who).last_plans:
            values = Filled(values=current_values(state, plan, kind_named(state, plan.kind).fields))
            again = declare(KIND(plan.kind), WHO(who.name)).plus(values)
            try:
                state = suppose(state, again).state
            except Refusal:
                continue
            commands.append(again)
            labels.append(label(state, state.endeavours[-1]))
        return [(Option("+same", "Same as last downtime", " · ".join(labels)), commands)] if commands else []

    def warnings(self, state: State, verb: Verb) -> list[str]:
        idle = with_free_slots(state) if Party.of(state).uses_slots else []
        if verb is week:
            return _before_a_week(state)
        if verb is time.mission:
            return [f"Slots left unspent will be lost: {listing(who.name for who in idle)}."] if idle else []
        unspent = [f"{who.name} {slots.left(state, who)}" for who in idle]
        return [f"Slots still unspent: {', '.join(unspent)}."] if idle else []

    def before_time(self, state: State) -> list[tuple[Option, Flow]]:
        first = Option("+round", "First go round the table", "declare for whoever has a free slot (key A)")
        return [(first, round_the_table())] if Party.of(state).uses_slots and not slots.round_obstacle(state) else []

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        grades = {project.id: Materials.of(project).availability for project in projects.of_kind(state, craft.KEY)}
        return with_field(so_far, {f"project/{id}": craft.AVAILABILITY(grade) for id, grade in grades.items()})


PARTS = (
    Action(
        start=declare(),
        alias="round the table",
        prompt=lambda form, _: round_the_table()(form),
    ),
    EndeavourPrompts(),
)
