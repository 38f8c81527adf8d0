"""Debts and favours: entering one with its terms, changing them, and paying it."""

from factorum_core.common import characters, effects, time
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.game import DebtUnit
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CHARACTERS, DEBTS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields, Flag, Name, Offer, Text
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Debt, State
from factorum_core.model.text import count, listing, quoted, same
from factorum_core.model.wording import News, Wording


def units(state: State, debt: Debt | None = None) -> list[DebtUnit]:
    """What the campaign's games count debts in, or those of them in which this debt is owed."""
    return [unit for unit in rulebook(state).parts(DebtUnit) if debt is None or unit.field.key in debt.owed]


def _named(state: State, given: Filled) -> Debt:
    DEBTS.named(state, given[NAME])
    namesakes = [debt for debt in state.debts if same(debt.name, given[NAME])]
    if given[NTH] > len(namesakes) or (NTH not in given and len(namesakes) > 1):
        raise Refusal(f"{quoted(given[NAME])} names {count(len(namesakes), 'debt')}; say which with nth=")
    return namesakes[given[NTH] - 1]


def _needs_payer(state: State, given: Filled) -> bool:
    return given[PAID] and any(unit.needs_payer for unit in units(state, _named(state, given)))


def _payers(state: State, given: Filled) -> list[Offer]:
    """The characters, with whoever owes the debt first, and the stash if it can be the one to pay."""
    debtor = _named(state, given).debtor if given[PAID] else None
    people = sorted(state.characters, key=lambda who: not debtor or who.id != debtor.id)
    stash = [Offer(sheets.STASH, "the party's own money")] if given[PAID] and state.stash else []
    return [*(Offer(who.name, "owes it" if debtor and who.id == debtor.id else "") for who in people), *stash]


NAME = Text("name", "the debt or favour", category=DEBTS, required=True)
CREDITOR = Name("creditor", "to whom it is owed")
DEBTOR = WHO.but(
    help="who owes it, or who pays it",
    required=False,
    left_out="they all owe it",
    ask=_needs_payer,
    insist=True,
    offers=_payers,
)
DUE = time.DAYS.but(help="it falls due in so many days", label="due in")
PAID = Flag("paid", "end it, and take what is owed")
ANOTHER = characters.ANOTHER.but(help="add one more, though a debt has that name")
NTH = characters.NTH

SETTLED = Wording("debt-settled", "settles the debt “{debt}”[{payments:details}]")
SETTLED_BY_ALL = Wording("debt-settled-by-all", "The debt “{debt}” is settled{payments:details}", news=News())


def terms(state: State, debt: Debt) -> list[str]:
    """What is owed, by whom, to whom and when, as far as the debt says."""
    amounts = listing(unit.amount(state, debt.owed[unit.field.key]) for unit in units(state, debt))
    debtor = f"owed by {CHARACTERS.current(state, debt.debtor)}" if debt.debtor else ""
    creditor = f"to {debt.creditor}" if debt.creditor else ""
    if debt.day is None:
        due = ""
    elif debt.day > state.day:
        due = f"due in {count(debt.day - state.day, 'day')}"
    else:
        due = "due today" if debt.day == state.day else "overdue"
    return list(filter(None, [" ".join(filter(None, [amounts, debtor, creditor])), due]))


def describe(state: State, debt: Debt) -> str:
    return with_details(debt.name, terms(state, debt))


def _term_fields(state: State) -> Fields:
    return (*(unit.field for unit in units(state)), CREDITOR, DUE, *time.OTHER_LENGTHS)


def _set_terms(state: State, debt: Debt, command: Command) -> None:
    assign(debt, command, CREDITOR)
    given = {unit.field.key: command[unit.field] for unit in units(state) if unit.field in command}
    debt.owed = {key: amount for key, amount in (debt.owed | given).items() if amount}
    if (wait := time.length(state, command)) is not None:
        debt.day = state.day + wait
    if DEBTOR in command:
        debtor = sheets.character(state, command[DEBTOR])
        debt.debtor = Link(debtor.name, debtor.id)


def _pay(turn: Turn, debt: Debt, command: Command) -> None:
    state = turn.state
    if len(units(state, debt)) < len(debt.owed):
        raise Refusal(f"{debt.name} is owed in the coin of a game that is no longer played; remove the debt instead")
    payer = characters.holder(state, command[DEBTOR]) if DEBTOR in command else None
    if payer is None and _needs_payer(state, command):
        raise Refusal(f"say whose purse pays {debt.name}, with who=")
    payments = [unit.pay(turn, debt, payer) for unit in units(state, debt)]
    state.debts.remove(debt)
    from_the_table = payer is None or not all(unit.needs_payer for unit in units(state, debt))
    wording = SETTLED_BY_ALL if from_the_table else SETTLED
    turn.say(Topic.MONEY, wording(debt=debt, payments=payments), None if from_the_table else payer, about=debt)


@verb(
    "Enter a debt or a favour owed, change its terms, or pay it",
    'debt Loan creditor="Scribe Hale" months=2',
    words=(NAME,),
    keys=lambda state: (*_term_fields(state), DEBTOR, PAID, ANOTHER, NTH),
)
def debt(turn: Turn, command: Command) -> None:
    state = turn.state
    has_terms = any(field in command for field in _term_fields(state))
    if command[PAID]:
        if has_terms or command[ANOTHER]:
            raise Refusal("a debt is paid as it stands; enter or change its terms first")
        _pay(turn, _named(state, command), command)
    elif (has_terms or DEBTOR in command) and not command[ANOTHER] and DEBTS.find(state, command[NAME]):
        _set_terms(state, found := _named(state, command), command)
        turn.say(Topic.SHEET, f"The debt now stands: {describe(state, found)}", about=found)
    else:
        effects.debt(turn, command[NAME])
        _set_terms(state, state.debts[-1], command)
        turn.say(Topic.SHEET, f"A debt is entered in the record: {describe(state, state.debts[-1])}")
