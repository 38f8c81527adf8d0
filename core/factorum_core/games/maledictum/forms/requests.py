"""What a player of Imperium Maledictum may propose beside endeavours: purchases, sales and advances."""

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.forms.fill import fill, learn_skills
from factorum_core.forms.form import Form
from factorum_core.forms.seats.requests import Request
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.forms import spending
from factorum_core.games.maledictum.verbs import advances, market
from factorum_core.model.errors import MissingSkill
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State

PROPOSABLE: dict[Verb, Fields] = {
    market.buy: (market.GOODS, market.PRICE, market.AVAILABILITY),
    market.sell: (market.SOLD, market.PRICE, market.AVAILABILITY, characters.NTH),
    advances.learn: (advances.LEARNT, advances.RAISED, advances.BY, advances.TALENT),
}
ALWAYS_FOUND = "common"


class Deal(Request):
    def price(self, state: State, command: Command) -> int:
        raise NotImplementedError

    def label(self, state: State, command: Command) -> str:
        price = money.amount(state, self.price(state, command))
        return f"{self.title} {command[market.GOODS]} ({command[market.AVAILABILITY]}) for {price}"

    def foresee(self, state: State, partial: Command) -> list[str]:
        if market.PRICE not in partial or market.GOODS not in partial:
            return []
        self.reserve(state, partial)
        odds = spending.odds_of_finding(state, partial)
        return [" · ".join([self.label(state, partial), *odds])]

    def reserve(self, state: State, command: Command) -> State:
        return suppose(state, command.but(market.AVAILABILITY(ALWAYS_FOUND), market.OVERRULE(True))).state

    def complete(self, form: Form, command: Command) -> Command:
        return spending.ask_search(form, command)


class Buy(Deal):
    title = "Buy"
    about = "Look for an item at its usual price. It takes no slot."
    verb = market.buy

    def price(self, state: State, command: Command) -> int:
        return market.price_paid(state, command)


class Sell(Deal):
    title = "Sell"
    about = "Look for a buyer, who pays part of an item's usual price. It takes no slot."
    verb = market.sell

    def obstacle(self, state: State, who: Character) -> str | None:
        return None if who.items else f"{who.name} has nothing to sell"

    def ask(self, form: Form, who: Character) -> Command:
        start = form.pick("+item", "item", spending.items_for_sale(who)).but(WHO(who.name))
        withheld = (WHO, characters.NTH, market.SEARCH, market.OVERRULE)
        return fill(form, start, preview=self.foresee, leave_out=withheld)

    def price(self, state: State, command: Command) -> int:
        return market.price_got(state, command)

    def reserve(self, state: State, command: Command) -> State:
        """Its price is counted on only where a buyer is certain."""
        certain = command[market.AVAILABILITY] == ALWAYS_FOUND
        return super().reserve(state, command if certain else command.but(market.PRICE(0)))


class Advance(Request):
    title = "Advance"
    about = "Spend XP on a skill, a characteristic or a talent. It takes no slot."
    verb = advances.learn

    def obstacle(self, state: State, who: Character) -> str | None:
        return None if Sheet.of(who).xp else f"{who.name} has no XP to spend"

    def ask(self, form: Form, who: Character) -> Command:
        return spending.ask_lesson(form, who, for_gm=False)

    def label(self, state: State, command: Command) -> str:
        if advances.RAISED in command:
            return f"Raise {command[advances.RAISED]} by {command[advances.BY]}"
        if advances.TALENT in command:
            return f"Learn {command[advances.TALENT]}"
        return f"Advance {command[advances.LEARNT]}"

    def foresee(self, state: State, partial: Command) -> list[str]:
        try:
            return super().foresee(state, partial)
        except MissingSkill as missing:
            return [missing.notice]

    def reserve(self, state: State, command: Command) -> State:
        """A skill whose number the GM has still to enter costs what any first advance does."""
        try:
            return super().reserve(state, command)
        except MissingSkill:
            who = sheets.character(state, command[WHO])
            entered = characters.skill(WHO(who.name), advances.LEARNT(command[advances.LEARNT]), characters.TOTAL(1))
            return super().reserve(suppose(state, entered).state, command)

    def complete(self, form: Form, command: Command) -> Command:
        learn_skills(form, lambda: suppose(form.state, command))
        return command


REQUESTS = (Buy(), Sell(), Advance())
