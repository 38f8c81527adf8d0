"""Rolling events round the table, and entering one by hand."""

from collections.abc import Iterator

from factorum_core.common import settings
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, placed, values_of
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Commit, Form, Open, Option, Result
from factorum_core.forms.hooks import GroupEditables
from factorum_core.games.maledictum import house_rules
from factorum_core.games.maledictum.data import EVENTS, Party
from factorum_core.games.maledictum.endeavours.actions import round_the_table
from factorum_core.games.maledictum.events import bending as events
from factorum_core.games.maledictum.events.rules import INCOME, NAME, SL, SLOTS, event
from factorum_core.games.maledictum.sheet.rules import HOLDER
from factorum_core.games.maledictum.slots import round_obstacle
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import State
from factorum_core.views.retelling import in_brief

SKIP = Option("+skip", "No more events", "on to the endeavours")
BY_HAND = Option("+name", "Name one yourself", "and say how it bends the downtime")
NEVER = Option("+never", "We play without events", "Space stops offering them; o changes that")


def _name_one(form: Form, start: Command) -> Result:
    form.title = "Event"
    whose = given(start, HOLDER, form.ask(question_for(form.state, HOLDER, start)))
    naming = question_for(form.state, NAME.but(help="the event", required=True), whose, new=True)
    return form.commit(fill(form, given(whose, NAME, form.ask(naming))))


def _roll_round(form: Form, start: Command) -> Result:
    """Roll for each of the party who has not yet rolled, in turn. Once all have, an event can only be named."""
    waiting, table = events.yet_to_roll(form.state), events.table(form.unveiled)
    if not waiting:
        return _name_one(form, start)
    instead = [SKIP, BY_HAND, *([NEVER] if form.state.house[house_rules.EVENTS] else [])]

    def preview(text: str) -> list[str]:
        if not text or any(text == option.value for option in instead):
            return []
        face, seen = events.die(form.unveiled).parse(text), form.state.copy()
        Party.of(seen).event_table = Party.of(form.unveiled).event_table  # of the secrets, only the table is needed
        upshot = in_brief(suppose(seen, event(HOLDER(waiting[0].name), D100(face))).entries[-1])
        return [upshot, *filter(None, [events.row(seen, face).words])]

    form.title = f"Event · {waiting[0].name} · {table.title}"
    question = question_for(form.state, events.die(form.unveiled), event())
    question.context, question.preview, question.options = [events.odds(form.unveiled)], preview, instead
    die = form.ask(question)
    if die == SKIP.value:
        return Commit() if round_obstacle(form.state) else Open(round_the_table())
    if die == BY_HAND.value:
        return _name_one(form, start)
    if die == NEVER.value:
        return form.commit(settings.rule(house_rules.EVENTS(False)))
    following = Open(EVENT.flow()) if len(waiting) > 1 else None
    return form.commit(given(event(HOLDER(waiting[0].name)), D100, die), then=following)


def _editables(state: State) -> Iterator[Editable]:
    for happening, editable in placed(state, EVENTS):
        whose = sheets.character_by_id(state, happening.who).name if happening.who else sheets.PARTY
        edit, now = event(WHO(whose), NAME(happening.name)), values_of(happening, SL, INCOME, SLOTS)
        yield editable._replace(note=f"event, for {whose}", edit=edit, now=now)


EVENT = Action(start=event(), prompt=_roll_round)
PARTS = (EVENT, GroupEditables(sheets.PARTY, _editables))
