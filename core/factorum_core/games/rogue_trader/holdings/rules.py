"""Holdings, each of which is a standing line in the dynasty's ledger."""

from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import HOLDINGS, Holding, Source
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Number, Offer, Text
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.state import State
from factorum_core.model.text import best_match, unknown
from factorum_core.model.wording import Clause, News, Wording

GAINS = Wording("holding-gained", "The dynasty gains a holding, {holding}. {change}", news=News())
REVALUED = Wording("holding-revalued", "The worth of {holding} is now {worth}. {change}", news=News())
LOST = Wording("holding-lost", "; {change}")


def gifts(state: State, _: Filled) -> list[Offer]:
    """The gains that `give` entered with a reason, any of which can become a holding."""
    return [Offer(line.about.name, f"{ledger.in_brief(line.amount)}, in the ledger") for line in ledger.gifts(state)]


NAME = Name("name", "the holding", category=HOLDINGS, required=True)
FROM = Name("from", "the ledger's line that becomes this holding", offers=gifts, closed=True)
PROFIT = Number(
    "profit",
    "the Profit Factor that it brings",
    high=999,
    ask=lambda _, given: FROM not in given,
    label="Profit Factor",
)
PLACE = Name("place", "where it is")
NOTE = Text("note", "a few words on it, which players see")
COUNTED = Flag("counted", "its Profit Factor is already in the total")


def _gift(state: State, name: str) -> Source | None:
    return best_match(ledger.gifts(state), name, lambda line: line.about.name)


def _take_over(state: State, holding: Holding, gift: Source) -> None:
    holding.profit += gift.amount
    ledger.transfer(state, gift.amount, gift.about, Link(holding.name, holding.id))


@verb(
    "Enter a holding, or change one",
    'holding "Svard mines" profit=4 place=Svard',
    words=(NAME,),
    keys=(PROFIT, PLACE, NOTE, COUNTED, FROM),
)
def holding(turn: Turn, command: Command) -> None:
    state, name = turn.state, command[NAME]
    found = HOLDINGS.find(state, name)
    named = found or turn.add(HOLDINGS, Holding, name)
    assign(named, command, PLACE, NOTE)
    if (FROM in command or command[COUNTED]) and (gift := _gift(state, command.get(FROM, name))):
        _take_over(state, named, gift)
    elif FROM in command:
        raise Refusal(unknown("line of the ledger", command[FROM], (offer.value for offer in gifts(state, command))))
    line, difference = Link(named.name, named.id), command.get(PROFIT, named.profit) - named.profit
    named.profit += difference
    if difference and not command[COUNTED]:
        change = ledger.move_profit(turn, difference, ledger.HOLDING, line)
        what = (
            REVALUED(holding=named, worth=named.profit, change=change) if found else GAINS(holding=named, change=change)
        )
        turn.say(Topic.MONEY, what, about=named)
    else:
        ledger.transfer(state, difference, ledger.remainder(state), line)
        turn.say(Topic.SHEET, with_details(f"The dynasty holds {named.name}", details(named)), about=named)


def details(holding: Holding) -> list[str]:
    return list(filter(None, [ledger.in_brief(holding.profit), holding.place, holding.note]))


class HoldingHooks(Hooks):
    def cost_of_removing(self, turn: Turn, thing: object) -> Clause | None:
        if not (isinstance(thing, Holding) and thing.profit):
            return None
        return LOST(change=ledger.move_profit(turn, -thing.profit, ledger.HOLDING, Link(thing.name, thing.id)))


PARTS = (holding, HOLDINGS, HoldingHooks())
