"""The die of a single test, and the prompt for an assist."""

from collections.abc import Callable

from factorum_core.engine import odds, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.fill import answered, detour, fill, given, learn_skills, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.rolling import roll_for
from factorum_core.games.rogue_trader.data import KEY, Order
from factorum_core.games.rogue_trader.dynasty import ledger
from factorum_core.games.rogue_trader.orders import order_verbs
from factorum_core.games.rogue_trader.orders.order_fields import NAME
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import D100, MODIFIER, SKILL, WHO
from factorum_core.model.state import Character, Stage, State
from factorum_core.model.text import percent

CheckOf = Callable[[State, Command], Check]


def open_ledger(form: Form) -> None:
    """The first thing that touches Profit Factor asks what it is, or it would be counted from 0."""
    if not ledger.is_open(form.state):
        context = ["This opens the dynasty's ledger."]
        form.add(fill(form, ledger.dynasty(), leave_out=[ledger.OVERSTRETCHED], scope="dynasty/", context=context))


def odds_of(check_of: CheckOf, state: State, partial: Command) -> list[str]:
    check = check_of(state, partial)
    result = check.roll(partial[D100]).told() if D100 in partial else f"{percent(odds.chance(check))} to succeed"
    return [check.working(), result]


def with_die(form: Form, whole: Command, check_of: CheckOf, scope: str = "", more: Fields = ()) -> Command:
    """`more` are the fields that are one key away, beside the modifier."""
    whole = answered(form, whole, (*more, MODIFIER), scope)
    question = question_for(form.state, D100, whole, scope + D100.key)
    question.help, question.preview = "", lambda text: odds_of(check_of, form.state, given(whole, D100, text))
    question.extras = [detour(form.state, field, whole, scope + field.key) for field in (*more, MODIFIER)]
    return given(whole, D100, form.ask(question))


def assist(number: int, *, to_command: bool = False) -> Flow:
    """One character's test. With `to_command`, another follows until the GM goes on to the Command test."""

    def flow(form: Form) -> Result:
        e = sheets.endeavour(form.state, number)
        if KEY not in e.data:
            raise Refusal("only a background endeavour takes assists")
        form.title = f"Assist · {e[NAME]}"
        made = {test.who_id: test.told() for test in Order.of(e).assists}
        others = [who for who in sheets.party(form.state) if who.id not in e.members]
        choices: list[tuple[Option, Character | None]] = [
            *((Option(who.id, who.name), who) for who in others if who.id not in made),
            *([(Option("+done", "On to the Command test"), None)] if to_command else []),
            *((Option(who.id, who.name, made[who.id]), who) for who in others if who.id in made),
        ]
        if not choices:
            raise Refusal("nobody else is in the party to assist")
        who = form.pick("+who", "who assists", choices)
        if who is None:
            return Open(roll_for(number))
        verb = order_verbs.assist if e.stage is Stage.DECLARED else order_verbs.late_assist
        whole = verb(order_verbs.ID(number), WHO(who.name))
        whole = answered(form, given(whole, SKILL, form.ask(question_for(form.state, SKILL, whole))), [MODIFIER])
        learn_skills(form, lambda: order_verbs.assistance(form.state, e, whole))
        whole = with_die(form, whole, lambda state, partial: order_verbs.assistance(state, e, partial))
        return form.commit(whole, then=Open(assist(number, to_command=True)) if to_command else None)

    return flow
