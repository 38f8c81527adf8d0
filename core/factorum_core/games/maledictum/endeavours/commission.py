"""Commission."""

from collections.abc import Iterable

from factorum_core.common import effects
from factorum_core.engine import house, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import catalogue, house_rules
from factorum_core.games.maledictum.data import Outlay, Party, Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.categories import CHARACTERS, DEBTS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Name, Names, Number, Offer, Text
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.references import current
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count, the
from factorum_core.model.wording import Wording


def _needs_terms(state: State, given: Filled) -> bool:
    return COST in given or not catalogue.listed(state, given)


ITEM = catalogue.ITEM.but(help="what is to be made")
QUALITIES = Names("qualities", "its qualities, if any", default=[], ask=True)
PRICE = Number(
    "price",
    "the plain item's price, from which a cost is suggested",
    ask=lambda state, given: bool(given[QUALITIES]) and _needs_terms(state, given) and COST not in given,
)
FAVOUR = Text("favour", "a favour owed in place of money")
PAID = Number("paid", "money given beside a favour", default=0, ask=lambda _, given: FAVOUR in given)
MISSIONS = Number("missions", "missions until it is ready; by default the house figure", high=99)

COLLECTS = Wording("collects", "collects {item:the} from the forge")
OWES_NO_MORE = Wording("owes-no-more", "no longer owes the debt: {debt}", recap="")


def _usual_cost(state: State, given: Filled) -> int:
    return int(given[PRICE] * state.house[house_rules.QUALITY_FACTOR] ** len(given[QUALITIES]))


def _suggested(state: State, given: Filled) -> list[Offer]:
    if PRICE not in given:
        return []
    factor = state.house[house_rules.QUALITY_FACTOR]
    note = f"×{factor} per quality ({house.source(state, house_rules.QUALITY_FACTOR)})"
    return [Offer(str(_usual_cost(state, given)), note)]


def _waits(state: State, _: Filled) -> list[Offer]:
    return [
        Offer(grade, f"ready after {count(state.house[rule], 'mission')} ({house.source(state, rule)})")
        for grade, rule in house_rules.MISSIONS.items()
    ]


def _own_tech_priests(state: State, given: Filled) -> list[Offer]:
    own = (who for who in sheets.party(state) if Sheet.of(who).tech_priest)
    return [Offer(who.name, "of the party") for who in own]


def _knows_a_tech_priest(state: State) -> bool:
    return any(expert.kind == "tech-priest" for expert in Party.of(state).experts)


MAKER = Name(
    "maker",
    "a tech-priest of the party, who makes it in place of a known expert",
    category=CHARACTERS,
    offers=_own_tech_priests,
    closed=True,
    insist=True,
    ask=lambda state, given: not _knows_a_tech_priest(state) and bool(_own_tech_priests(state, given)),
)
COST: Number = Number(
    "cost", "the final price, qualities included", ask=_needs_terms, insist=True, offers=_suggested, needs_ruling=True
)
AVAILABILITY = house_rules.AVAILABILITY.but(ask=_needs_terms, insist=True, offers=_waits)


class Commission(SlotKind):
    key = "commission"
    title = "Commission"
    rule = "Have a tech-priest make an item, for money, a favour or both. No roll; rarer things take missions."
    caption = "Commission {item}"
    fields = (ITEM, MAKER, AVAILABILITY, QUALITIES, PRICE, COST, FAVOUR, PAID, MISSIONS)
    gm_fields = (MISSIONS,)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        if COST not in e:
            listing = catalogue.listed(state, e)
            if listing is None:
                raise COST.missing()
            e[ITEM], e[PRICE], e[AVAILABILITY] = listing.name, listing.price, e.get(AVAILABILITY, listing.availability)
            e[COST] = _usual_cost(state, e)
        if PAID in e and FAVOUR not in e:
            raise Refusal("paid is money given beside a favour; with no favour, the whole cost is paid")
        if MAKER in e and not Sheet.of(sheets.present(state, e[MAKER])).tech_priest:
            raise Refusal(f"{e[MAKER]} is no tech-priest")
        e.missions = e.get(MISSIONS, state.house[house_rules.MISSIONS[e[AVAILABILITY]]])
        e.long = e.missions > 0

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if MAKER not in e and not _knows_a_tech_priest(state):
            yield "a known tech-priest"

    def cost(self, state: State, e: Endeavour) -> int:
        return e[PAID] if FAVOUR in e else e[COST]

    def begin(self, turn: Turn, e: Endeavour) -> None:
        who, outlay = sheets.actor(turn.state, e), Outlay.of(e)
        outlay.missions = e.missions
        if FAVOUR in e:
            turn.say(Topic.DECLARATION, effects.debt(turn, e[FAVOUR], who), who)
            outlay.debt = turn.state.debts[-1].id

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        who, debt = sheets.actor(turn.state, e), DEBTS.by_id(turn.state, Outlay.of(e).debt)
        if debt and not e.aged:
            turn.state.debts.remove(debt)
            turn.say(Topic.DECLARATION, OWES_NO_MORE(debt=debt), who)

    def doing(self, state: State, e: Endeavour) -> str:
        maker = f" from {current(state, e, MAKER)}" if MAKER in e else ""
        return f"commission {the(e[ITEM])}{maker}{' in return for a favour' if FAVOUR in e else ''}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who = sheets.actor(turn.state, e)
        effects.item(turn, who, e[ITEM], e[QUALITIES])
        self.tell(turn, e, COLLECTS(item=effects.described(who.items[-1])))
