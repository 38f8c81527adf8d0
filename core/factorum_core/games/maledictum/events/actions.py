"""Rolling events round the table, and entering one by hand."""

from collections.abc import Iterator

from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.action import CHARACTER, Action
from factorum_core.forms.editables import Editable, placed, values_of
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Commit, Form, Open, Option, Result
from factorum_core.forms.hooks import GroupEditables
from factorum_core.games.maledictum.data import EVENTS
from factorum_core.games.maledictum.endeavours.actions import round_obstacle, round_the_table
from factorum_core.games.maledictum.events import bending as events
from factorum_core.games.maledictum.events.rules import INCOME, NAME, ROUND, SL, SLOTS, event
from factorum_core.games.maledictum.sheet.rules import HOLDER
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import State

SKIP = Option("+skip", "No more events", "on to the endeavours")


def _roll_round(form: Form, start: Command) -> Result:
    """Roll for each of the party who has not yet rolled, in turn."""
    waiting, table = events.yet_to_roll(form.state), events.table(form.unveiled)
    if not waiting:
        return Commit()

    def preview(text: str) -> list[str]:
        if text in ("", SKIP.value):
            return []
        row = events.row(form.unveiled, events.die(form.unveiled).parse(text))
        return [events.summary(form.state, row), *filter(None, [row.words])]

    form.title = f"Event · {waiting[0].name} · {table.title}"
    question = question_for(form.state, events.die(form.unveiled), event())
    question.context, question.preview, question.options = [events.odds(form.unveiled)], preview, [SKIP]
    die = form.ask(question)
    if die == SKIP.value:
        return Commit() if round_obstacle(form.state) else Open(round_the_table())
    return form.commit(given(event(HOLDER(waiting[0].name)), D100, die), then=Open(ROLL_ROUND.flow()))


def _enter(form: Form, start: Command) -> Result:
    form.title = "Event"
    rolled = Option("roll", "Roll for each of the party", f"on “{events.table(form.unveiled).title}”")
    by_hand = Option("name", "Name one yourself", "and say how it bends the downtime")
    if events.yet_to_roll(form.state) and form.choose("+how", "how", [rolled, by_hand]) == rolled.value:
        return Open(ROLL_ROUND.flow())
    whose = start if HOLDER in start else given(start, HOLDER, form.ask(question_for(form.state, HOLDER, start)))
    naming = question_for(form.state, NAME.but(help="the event", required=True), whose, new=True)
    return form.commit(fill(form, given(whose, NAME, form.ask(naming))))


def _editables(state: State) -> Iterator[Editable]:
    for happening, editable in placed(state, EVENTS):
        whose = sheets.character_by_id(state, happening.who).name if happening.who else sheets.PARTY
        edit, now = event(WHO(whose), NAME(happening.name)), values_of(happening, SL, INCOME, SLOTS)
        yield editable._replace(note=f"event, for {whose}", edit=edit, now=now)


ROLL_ROUND = Action(start=event(), alias=ROUND, prompt=_roll_round)
ABOUT = "Roll the downtime's events, or name one"
PARTS = (
    Action(start=event(), prompt=_enter, about=ABOUT, menu=CHARACTER),
    Action(start=event(HOLDER(sheets.PARTY)), prompt=_enter, about=ABOUT, menu=sheets.PARTY),
    ROLL_ROUND,
    GroupEditables(sheets.PARTY, _editables),
)
