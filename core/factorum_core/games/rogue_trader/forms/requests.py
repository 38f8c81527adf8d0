"""What a player of Rogue Trader may propose beside orders: assists and acquisitions."""

from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.forms.fill import given, learn_skills, question_for
from factorum_core.forms.form import Form, Option
from factorum_core.forms.seats.requests import Request
from factorum_core.games.rogue_trader.data import ASSETS, Order
from factorum_core.games.rogue_trader.dynasty import acquisition, ledger
from factorum_core.games.rogue_trader.dynasty.acquisition import ITEM, KIND, NAME, SCALE
from factorum_core.games.rogue_trader.dynasty.grades import AVAILABILITY, QUALITY
from factorum_core.games.rogue_trader.forms.dice_forms import odds_of, with_die
from factorum_core.games.rogue_trader.orders import order_fields, order_verbs
from factorum_core.games.rogue_trader.orders.order_verbs import ID
from factorum_core.model.checks import Check
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.state import Character, Endeavour, Stage, State

PROPOSABLE: dict[Verb, Fields] = {
    order_verbs.assist: (ID, SKILL),
    acquisition.acquire: (NAME, KIND, AVAILABILITY, QUALITY, SCALE),
}
ONE = "negligible"  # the scale of a single item


def _open_to(state: State, who: Character) -> list[Endeavour]:
    """The orders of others that this explorer has not assisted. A second try would replace the first one's die."""
    others = (e for e in order_fields.orders(state) if who.id not in e.members)
    return [e for e in others if all(test.who_id != who.id for test in Order.of(e).assists)]


def _assistance(state: State, command: Command) -> Check:
    e, who = sheets.endeavour(state, command[ID]), sheets.character(state, command[WHO])
    if e not in _open_to(state, who):
        raise Refusal(f"{who.name} can assist only another's order, and only once")
    return order_verbs.assistance(state, e, command)


class Assist(Request):
    title = "Assist"
    about = "Lend a skill to another explorer's order. A success adds to its Command test."
    verb = order_verbs.assist

    def obstacle(self, state: State, who: Character) -> str | None:
        return None if _open_to(state, who) else "no order of another's is left to assist"

    def ask(self, form: Form, who: Character) -> Command:
        def option(e: Endeavour) -> Option:
            gone = "" if e.stage is Stage.DECLARED else ", already out"
            return Option(str(e.number), e[order_fields.NAME], sheets.actor(form.state, e).name + gone)

        e = form.pick("+order", "order", [(option(e), e) for e in _open_to(form.state, who)])
        return self.fill_in(form, self.verb(ID(e.number), WHO(who.name)))

    def label(self, state: State, command: Command) -> str:
        return f"Assist {sheets.endeavour(state, command[ID])[order_fields.NAME]} with {command[SKILL]}"

    def foresee(self, state: State, partial: Command) -> list[str]:
        try:
            return odds_of(_assistance, state, partial) if SKILL in partial else []
        except MissingSkill as missing:
            return [missing.notice]

    def reserve(self, state: State, command: Command) -> State:
        try:
            _assistance(state, command)
        except MissingSkill:
            return state
        return suppose(state, self.to_run(state, command)).state

    def to_run(self, state: State, command: Command) -> Command:
        """The order may have gone out since it was proposed."""
        gone = sheets.endeavour(state, command[ID]).stage is not Stage.DECLARED
        return order_verbs.late_assist().plus(command) if gone else command

    def complete(self, form: Form, command: Command) -> Command:
        learn_skills(form, lambda: _assistance(form.state, command))
        return with_die(form, command, _assistance)


class Acquire(Request):
    title = "Acquire"
    about = "Test Profit Factor for an item of your own, or an asset for the dynasty."
    verb = acquisition.acquire

    def obstacle(self, state: State, who: Character) -> str | None:
        return None if ledger.is_open(state) else "the dynasty has no Profit Factor yet"

    def ask(self, form: Form, who: Character) -> Command:
        start = self.verb(WHO(who.name))
        whose = [
            (Option("own", "Yourself", "one item"), start.but(KIND(ITEM), SCALE(ONE))),
            (Option("dynasty", "The dynasty", "hirelings, equipment or a ship"), start),
        ]
        start = form.pick("+for", "for", whose)
        naming = question_for(form.state, NAME, start)
        naming.options = []  # they would be what the dynasty already has
        return self.fill_in(form, given(start, NAME, form.ask(naming)))

    def label(self, state: State, command: Command) -> str:
        scale = [] if command[KIND] == ITEM and command[SCALE] == ONE else [command[SCALE]]
        terms = [f"{command[QUALITY]} {command[KIND]}", command[AVAILABILITY], *scale]
        return f"Acquire {command[NAME]} ({', '.join(terms)})"

    def foresee(self, state: State, partial: Command) -> list[str]:
        check = acquisition.check(state, partial)
        certain = acquisition.foregone(check)
        if certain is None:
            return odds_of(acquisition.check, state, partial)
        return [check.working(), "certain, with no die" if certain else "out of reach, whatever the die"]

    def reserve(self, state: State, command: Command) -> State:
        if reason := self.obstacle(state, sheets.character(state, command[WHO])):
            raise Refusal(reason)
        if command[KIND] != ITEM and (held := ASSETS.find(state, command[NAME])):
            raise Refusal(f"the dynasty already has {held.name}; give this another name")
        return super().reserve(state, command)

    def complete(self, form: Form, command: Command) -> Command:
        if acquisition.foregone(acquisition.check(form.state, command)) is not None:
            return command
        return with_die(form, command, acquisition.check, more=(acquisition.COMMERCE,))


REQUESTS = (Assist(), Acquire())
