"""Banking and speculation, and the further endeavour of getting the money out."""

from factorum_core.engine import sheets
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.checks import D100 as FACES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields, Number, Offer, fixed
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import percent
from factorum_core.model.wording import Wording

AMOUNT = Number("amount", "how much to invest", low=1, required=True)
RISK = Number(
    "risk",
    "the percentage gained, and the chance of losing all",
    low=1,
    high=20,
    required=True,
    offers=fixed(Offer("5", "cautious"), Offer("10", "bold"), Offer("20", "reckless")),
)

PROSPERS = Wording(
    "investment-prospers",
    "{who}'s investment prospers ({die:die} against a risk of {risk}): {stake} grow to {returned}, safely invested",
    recap="sees an investment of {stake} grow to {returned}",
)
COLLAPSES = Wording(
    "investment-collapses",
    "{who}'s investment collapses ({die:die} against a risk of {risk}), and takes {stake} with it",
    recap="loses an investment of {stake}",
)
WITHDRAWS = Wording(
    "withdraws", "outlasts the clerks and withdraws {amount}", recap="withdraws {amount}", brief="withdraws {amount}"
)


def proceeds(e: Endeavour, die: int) -> int:
    return e[AMOUNT] + e[AMOUNT] * e[RISK] // 100 if die > e[RISK] else 0


class Bank(SlotKind):
    key = "bank"
    title = "Banking/Speculation"
    rule = (
        "Invest money at a risk of 1 to 20. When the next mission ends, a sealed d100 above the risk "
        "adds that percentage; anything else loses it all."
    )
    aim = "speculate at a risk of {risk}"
    caption = "Invest {amount:,} at {risk}%"
    fields = (AMOUNT, RISK)
    routine = fields
    resolve_fields = (D100.but(help="the real die", left_out="the sealed die"),)
    awaits = "investment"

    def prepare(self, state: State, e: Endeavour) -> None:
        e.long, e.missions = True, 1

    def cost(self, state: State, e: Endeavour) -> int:
        return e[AMOUNT]

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        returns = [proceeds(e, die) for die in FACES]
        return [
            f"{percent(sum(map(bool, returns)) / len(returns))} to return {money.amount(state, max(returns))}",
            f"worth about {round(sum(returns) / len(returns)):,}",
        ]

    def secret(self, state: State, e: Endeavour) -> str:
        die = sealed_die(state, e, D100)
        return f"d100 {die:02}: the investment will {'pay' if proceeds(e, die) else 'be lost'}"

    def stakes(self, state: State, e: Endeavour) -> str:
        best = money.amount(state, proceeds(e, 100))
        return f"Above {e[RISK]} it returns {best}. A typed die replaces the sealed one."

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        return self.resolve_fields

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, who = turn.state, sheets.actor(turn.state, e)
        die = command.get(D100) or sealed_die(state, e, D100)
        Sheet.of(who).invested += (returned := proceeds(e, die))
        wording, stake = PROSPERS if returned else COLLAPSES, money.cash(state, e[AMOUNT])
        self.tell(turn, e, wording(die=die, risk=e[RISK], stake=stake, returned=returned))


def _all_of_it(state: State, given: Filled) -> list[Offer]:
    who = sheets.owner(state, given)
    return [Offer(str(Sheet.of(who).invested), "all of it")] if who and Sheet.of(who).invested else []


class Withdraw(SlotKind):
    key = "withdraw"
    title = "Withdraw Funds"
    rule = "Getting invested money out takes an endeavour of its own. No roll: it reaches the purse once time passes."
    caption = "Withdraw {amount:,}"
    fields = (AMOUNT.but(help="how much to take out", offers=_all_of_it),)
    routine = fields
    repeatable = False

    def begin(self, turn: Turn, e: Endeavour) -> None:
        who = sheets.actor(turn.state, e)
        sheet = Sheet.of(who)
        if e[AMOUNT] > sheet.invested:
            invested = money.amount(turn.state, sheet.invested) if sheet.invested else "nothing"
            raise Refusal(f"{who.name} has {invested} invested")
        sheet.invested -= e[AMOUNT]

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        Sheet.of(sheets.actor(turn.state, e)).invested += e[AMOUNT]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"call in {money.amount(state, e[AMOUNT])} of invested money"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who = sheets.actor(turn.state, e)
        money.move(turn, who, e[AMOUNT])
        self.tell(turn, e, WITHDRAWS(amount=money.cash(turn.state, e[AMOUNT])))
