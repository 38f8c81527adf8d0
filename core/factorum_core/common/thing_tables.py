"""The tables of things that every campaign can import, and the list of all that one campaign can."""

from collections.abc import Iterator

from factorum_core.common import clocks, debts, time
from factorum_core.engine import misfortunes
from factorum_core.engine.commands import Command
from factorum_core.engine.game import DebtUnit
from factorum_core.engine.rulebook import Rulebook, rulebook
from factorum_core.engine.thing_tables import Reader, ThingTable
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS, DEBTS, MISFORTUNES, place_among_namesakes
from factorum_core.model.fields import Argument, Fields
from factorum_core.model.state import Debt, Misfortune, Spiral, State
from factorum_core.model.text import same

CLOCK_FIGURES: Fields = (clocks.LOSS, clocks.LIMIT, clocks.EVERY, clocks.ELAPSED, clocks.ENDED)


def _enter_misfortune(_: State, found: Misfortune | None, command: Command) -> Iterator[Command]:
    """A new one with no loss starts at none, so no die is rolled. The figures of a finished one are overruled."""
    if found is None and clocks.START not in command:
        command = command.but(clocks.LOSS(command.get(clocks.LOSS, 0)))
    if found and found.state is not Spiral.SPIRALLING:
        if figures := [field(command[field]) for field in CLOCK_FIGURES if field in command]:
            yield clocks.overrule(clocks.NAME(found.name), *figures)
        command = command.but(*(field(None) for field in CLOCK_FIGURES))
    yield command


def _already_lost(state: State, found: Misfortune | None, command: Command) -> tuple[Argument, ...]:
    return () if found or command[clocks.HIDDEN] or clocks.RIVAL in command else rulebook(state).clocks.as_old


def _enter_debt(state: State, debt: Debt | None, command: Command) -> Iterator[Command]:
    """A debt that was paid before it was ever entered stays out."""
    if debt and sum(same(other.name, debt.name) for other in state.debts) > 1:
        command = command.but(debts.NTH(place_among_namesakes(state.debts, debt.name, debt.id)))
    terms = command.but(debts.PAID(None))
    if terms.values.keys() - {debts.NAME.key, debts.NTH.key} if debt else not command[debts.PAID]:
        yield terms
    if debt and command[debts.PAID]:
        naming = debts.NAME(debt.name), debts.NTH(command.get(debts.NTH))
        yield debts.debt(*naming, debts.PAID(True), debts.DEBTOR(_debtor(state, debt)))


def _debtor(state: State, debt: Debt) -> str | None:
    return CHARACTERS.current(state, debt.debtor) if debt.debtor else None


def _due(state: State, debt: Debt) -> str | None:
    return None if debt.day is None else dates.date(state, debt.day)


def _owed(key: str) -> Reader:
    return lambda _, debt: debt.owed.get(key)


def _debts(book: Rulebook) -> ThingTable:
    amounts = tuple(unit.field for unit in book.parts(DebtUnit))
    return ThingTable(
        "Debts",
        debts.debt,
        DEBTS.held,
        names="debt, favour, favours, favor, favors",
        headings={
            "creditor": "Creditor, owed to, lender",
            "who": "Who, debtor, owed by",
            "days": "Days, due, due in, due in days, days left",
            "to": "Date, due date, due on",
        },
        readers={"who": _debtor, "paid": lambda _, __: False}
        | {field.key: _due for field in (debts.DUE, *time.OTHER_LENGTHS)}
        | {field.key: _owed(field.key) for field in amounts},
        without=(debts.ANOTHER, debts.NTH),
        rare=(*time.OTHER_LENGTHS, debts.PAID),
        amount=amounts[0] if len(amounts) == 1 else None,
        earned=amounts,
        commands=_enter_debt,
    )


MISFORTUNE_TABLE = ThingTable(
    "Misfortunes",
    clocks.misfortune,
    MISFORTUNES.held,
    names="misfortune, clock, clocks, plan, plans, plot, plots, threats",
    headings={
        "limit": "Limit, max",
        "loss": "Loss, current loss, count, progress, PF lost, Profit Factor lost",
        "every": "Every, pace, days per step",
    },
    readers={"rival": misfortunes.rival, "state": lambda _, misfortune: misfortune.state.value},
    rare=(clocks.START, clocks.ENDED, clocks.ELAPSED),
    earned=(clocks.LOSS,),
    commands=_enter_misfortune,
    other_verbs=(clocks.overrule,),
    hidden=clocks.HIDDEN,
    counted=_already_lost,
)


def tables(book: Rulebook) -> list[ThingTable]:
    return [*book.parts(ThingTable, "roster"), _debts(book), MISFORTUNE_TABLE]
