"""Banking and speculation, and the further endeavour of getting the money out."""

from factorum_core import effects, house
from factorum_core.endeavours.kind import Kind, actor, tell
from factorum_core.engine import offers
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.model.checks import D100 as FACES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import D100, AnyField, Number, Offer, fixed
from factorum_core.model.state import Endeavour, Filled, State
from factorum_core.model.text import percent

AMOUNT = Number("amount", "how much to invest", low=1, required=True)
RISK = Number(
    "risk",
    "the percentage gained, and the chance of losing all",
    low=1,
    high=20,
    required=True,
    offers=fixed(Offer("5", "cautious"), Offer("10", "bold"), Offer("20", "reckless")),
)


def proceeds(e: Endeavour, die: int) -> int:
    return e[AMOUNT] + e[AMOUNT] * e[RISK] // 100 if die > e[RISK] else 0


class Bank(Kind):
    key = "bank"
    title = "Banking/Speculation"
    rule = (
        "Invest money at a risk of 1 to 20. When the next mission ends, a sealed d100 above the risk "
        "adds that percentage; anything else loses it all."
    )
    fields = (AMOUNT, RISK)
    resolve_fields = (D100.but(help="the real die; left out, the sealed die"),)

    def prepare(self, state: State, e: Endeavour) -> None:
        e.long, e.missions = True, 1

    def cost(self, state: State, e: Endeavour) -> int:
        return e[AMOUNT]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"speculate at a risk of {e[RISK]}"

    def label(self, e: Endeavour) -> str:
        return f"Invest {e[AMOUNT]:,} at {e[RISK]}%"

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        returns = [proceeds(e, die) for die in FACES]
        return [
            f"{percent(sum(map(bool, returns)) / len(returns))} to return {house.money(state, max(returns))}",
            f"worth about {round(sum(returns) / len(returns)):,}",
        ]

    def secret(self, state: State, e: Endeavour) -> str:
        die = sealed_die(state, e, D100)
        return f"d100 {die:02}: the investment will {'pay' if proceeds(e, die) else 'be lost'}"

    def stakes(self, state: State, e: Endeavour) -> str:
        return (
            f"Above {e[RISK]} it returns {house.money(state, proceeds(e, 100))}. A typed die replaces the sealed one."
        )

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        return self.resolve_fields

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, die = turn.state, command.get(D100) or sealed_die(turn.state, e, D100)
        actor(state, e).invested += proceeds(e, die)
        dice, stake = f"({die:02} against a risk of {e[RISK]})", house.money(state, e[AMOUNT])
        if proceeds(e, die):
            tell(turn, e, f"{e.who}'s venture prospers {dice}: {stake} become {proceeds(e, die):,}, safely invested")
        else:
            tell(turn, e, f"{e.who}'s venture collapses {dice}, and takes {stake} with it")


def _all_of_it(state: State, given: Filled) -> list[Offer]:
    who = offers.owner(state, given)
    return [Offer(str(who.invested), "all of it")] if who and who.invested else []


class Withdraw(Kind):
    key = "withdraw"
    title = "Withdraw Funds"
    rule = "Getting invested money out takes an endeavour of its own. No roll: it reaches the purse once time passes."
    fields = (AMOUNT.but(help="how much to take out", offers=_all_of_it),)
    repeatable = False

    def begin(self, turn: Turn, e: Endeavour) -> None:
        who = actor(turn.state, e)
        if e[AMOUNT] > who.invested:
            raise Refusal(
                f"{who.name} has {house.money(turn.state, who.invested) if who.invested else 'nothing'} invested"
            )
        who.invested -= e[AMOUNT]

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        actor(turn.state, e).invested += e[AMOUNT]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"call in {house.money(state, e[AMOUNT])} of invested money"

    def label(self, e: Endeavour) -> str:
        return f"Withdraw {e[AMOUNT]:,}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        tell(turn, e, f"{e.who} outlasts the clerks and {effects.money(turn, actor(turn.state, e), e[AMOUNT])}")
