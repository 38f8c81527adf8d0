"""Rolling events round the table, and entering one by hand."""

from factorum_core.engine.commands import Command
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.games.maledictum import events
from factorum_core.games.maledictum.forms import round_the_table
from factorum_core.games.maledictum.forms.shortcuts import round_obstacle
from factorum_core.games.maledictum.verbs.happenings import NAME, event
from factorum_core.games.maledictum.verbs.sheet import HOLDER
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Character

SKIP = Option("+skip", "No more events", "on to the endeavours")


def _ask_die(form: Form, who: Character) -> str:
    def preview(text: str) -> list[str]:
        if text in ("", SKIP.value):
            return []
        row = events.row(form.unveiled, D100.parse(text))
        return [events.summary(form.state, row), *filter(None, [row.words])]

    form.title = f"Event · {who.name} · {events.table(form.unveiled).title}"
    question = question_for(form.state, D100, event())
    question.context, question.preview, question.options = [events.odds(form.unveiled)], preview, [SKIP]
    return form.ask(question)


def roll_round(form: Form) -> Result:
    """Each of the party who has not yet rolled, in turn."""
    waiting = events.yet_to_roll(form.state)
    if not waiting:
        return Commit()
    die = _ask_die(form, waiting[0])
    if die == SKIP.value:
        return Commit() if round_obstacle(form.state) else Open(round_the_table.start())
    return form.commit(given(event(HOLDER(waiting[0].name)), D100, die), then=Open(roll_round))


def enter(start: Command) -> Flow:
    def flow(form: Form) -> Result:
        form.title = "Event"
        rolled = Option("roll", "Roll for each of the party", f"on “{events.table(form.unveiled).title}”")
        by_hand = Option("name", "Name one yourself", "and say how it bends the downtime")
        if events.yet_to_roll(form.state) and form.choose("+how", "how", [rolled, by_hand]) == rolled.value:
            return Open(roll_round)
        whose = start if HOLDER in start else given(start, HOLDER, form.ask(question_for(form.state, HOLDER, start)))
        named = given(
            whose, NAME, form.ask(question_for(form.state, NAME.but(help="the event", required=True), whose, new=True))
        )
        return form.commit(fill(form, named))

    return flow
