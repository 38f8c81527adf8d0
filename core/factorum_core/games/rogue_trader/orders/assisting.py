"""Assisting an order, as the GM enters it or as a player proposes it."""

from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.dice import check_preview
from factorum_core.forms.fill import fill, given, learn_skills, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.rolling import roll_for
from factorum_core.games.rogue_trader.data import KEY, Order
from factorum_core.games.rogue_trader.orders import order_fields
from factorum_core.games.rogue_trader.orders import rules as order_verbs
from factorum_core.games.rogue_trader.orders.order_fields import NAME
from factorum_core.games.rogue_trader.orders.rules import ID
from factorum_core.model.checks import Check
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.shared_fields import MODIFIER, SKILL, WHO
from factorum_core.model.state import Character, Endeavour, Stage, State


def assist(number: int, *, to_command: bool = False) -> Flow:
    """Ask for one assist. With `to_command`, another follows until the GM goes on to the Command test."""

    def flow(form: Form) -> Result:
        e = sheets.endeavour(form.state, number)
        if KEY not in e.data:
            raise Refusal("only an order takes assists")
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
        start = _as_run(form.state, order_verbs.assist(ID(number), WHO(who.name)))
        whole = given(start, SKILL, form.ask(question_for(form.state, SKILL, start)))
        whole = ASSIST.with_die(form, _rule(form, whole))
        return form.commit(whole, then=Open(assist(number, to_command=True)) if to_command else None)

    return flow


def _open_to(state: State, who: Character) -> list[Endeavour]:
    """The orders of others that this explorer has not assisted. A second try would replace the first one's die."""
    others = (e for e in order_fields.orders(state) if who.id not in e.members)
    return [e for e in others if all(test.who_id != who.id for test in Order.of(e).assists)]


def _as_run(state: State, command: Command) -> Command:
    """An assist becomes a late one once its order has gone out."""
    gone = sheets.endeavour(state, command[ID]).stage is not Stage.DECLARED
    return order_verbs.late_assist().plus(command) if gone else command


def _check(state: State, command: Command) -> Check:
    return order_verbs.assistance(state, sheets.endeavour(state, command[ID]), command)


def _preview(state: State, command: Command) -> list[str]:
    try:
        return check_preview(_check(state, command), command) if SKILL in command else []
    except MissingSkill as missing:
        return [missing.notice]


def _rule(form: Form, command: Command) -> Command:
    learn_skills(form, lambda: _check(form.state, command))
    return command


def _ask_player(form: Form, start: Command) -> Command:
    def option(e: Endeavour) -> Option:
        gone = "" if e.stage is Stage.DECLARED else ", already out"
        return Option(str(e.number), e[NAME], sheets.actor(form.state, e).name + gone)

    orders = _open_to(form.state, sheets.character(form.state, start[WHO]))
    e = form.pick("+order", "order", [(option(e), e) for e in reversed(orders)])  # the newest first
    return fill(form, start.but(ID(e.number)), preview=_preview)


def _reserve(state: State, command: Command) -> State:
    who = sheets.character(state, command[WHO])
    if sheets.endeavour(state, command[ID]) not in _open_to(state, who):
        raise Refusal(f"{who.name} can assist only another's order, and only once")
    try:
        return suppose(state, _as_run(state, command)).state
    except MissingSkill:
        return state


ASSIST = Action(
    start=order_verbs.assist(),
    title="Assist",
    about="Lend a skill to another explorer's order. A success adds to its Command test.",
    ask=_ask_player,
    rule=_rule,
    extras=(MODIFIER,),
    prompt=lambda form, start: Open(assist(int(form.ask(question_for(form.state, ID, start))))),
    preview=_preview,
    unavailable=lambda state, who: (
        "no order of another's is left to assist" if who and not _open_to(state, who) else None
    ),
    label=lambda state, command: f"Assist {sheets.endeavour(state, command[ID])[NAME]} with {command[SKILL]}",
    as_run=_as_run,
    reserve=_reserve,
)
