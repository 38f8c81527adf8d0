"""Buying and selling, where what can be found depends on the world."""

from factorum_core.common import characters, effects
from factorum_core.common.characters import COUNT, FLAWS, NTH, QUALITIES
from factorum_core.common.declare import WAIVE
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import catalogue, house_rules, money
from factorum_core.games.maledictum.catalogue import COMMON, Listing
from factorum_core.games.maledictum.data import WORLDS, Party, Search, World
from factorum_core.games.maledictum.market import handing
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import Choice, Name, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import State
from factorum_core.model.text import count, quoted, same
from factorum_core.model.wording import Wording

KINDS = ("feral", "feudal", "agri", "shrine", "hive", "forge")
CHANCES = {
    "scarce": dict(zip(KINDS, (15, 30, 45, 60, 75, 90), strict=True)),
    "rare": dict(zip(KINDS, (0, 5, 15, 25, 35, 45), strict=True)),
}
CERTAIN = 100
DAYS_BETWEEN_SEARCHES = 7
MOST_HAGGLING = 4  # SL that count


def chance(state: State, availability: str) -> int:
    """The chance of finding a thing, or its buyer. An exotic one is there only because the GM says so."""
    if availability not in CHANCES:
        return CERTAIN
    here = Party.of(state).world
    if here is None:
        raise Refusal("what can be found depends on the party's world, which is not entered yet")
    return CHANCES[availability][here.kind]


def _odds(state: State, _: Filled) -> list[Offer]:
    def note(grade: str) -> str:
        if grade not in CHANCES:
            return "always found" if grade == COMMON else "only if the GM allows it"
        return f"{chance(state, grade)}% here" if Party.of(state).world else "depends on the world"

    return [Offer(grade, note(grade)) for grade in house_rules.AVAILABILITY.among]


def _is_unlisted(state: State, given: Filled) -> bool:
    return catalogue.listed(state, given) is None


WORLD = Name("name", "where the party is", required=True, label="world")
KIND = Choice(
    "kind",
    "what sort of world it is",
    among=KINDS,
    ask=True,
    insist=True,
    offers=fixed(
        *(Offer(kind, " · ".join(f"{grade} {row[kind]}%" for grade, row in CHANCES.items())) for kind in KINDS)
    ),
)
GOODS = catalogue.ITEM.but(help="what is wanted")
SOLD = characters.ITEM.but(key="item", help="what is for sale", closed=True)
PRICE = catalogue.PRICE.but(
    help="the usual price of one", ask=_is_unlisted, needs_ruling=True, left_out="the catalogue's"
)
AVAILABILITY = house_rules.AVAILABILITY.but(
    default=COMMON, ask=_is_unlisted, offers=_odds, left_out="the catalogue's, or with a price common"
)
HAGGLE = Number("haggle", "SL won at haggling", low=-20, high=20, default=0)
OVERRULE = WAIVE.but(help="allow something exotic, or another search within the week")

ARRIVES = Wording("on-world", "is on the {kind} world of {world}", recap="")
BUYS = Wording("buys", "buys {described} for {price}{haggled}{search}", recap="buys {item}", joins=True)
SELLS = Wording("sells", "sells {item}[ for {price}{search}]", joins=True)
HAGGLED = Wording("haggled", ", haggled down from {price}")
FINDS_NONE = Wording("finds-none", "looks in vain for {item}{search}", recap="")
FINDS_NO_BUYER = Wording("finds-no-buyer", "finds no buyer for {item}{search}", recap="")


@verb("Say where the party is", "world Voll kind=hive", words=(WORLD,), keys=(KIND,))
def world(turn: Turn, command: Command) -> None:
    party = Party.of(turn.state)
    here = WORLDS.find(turn.state, command[WORLD])
    party.world = World(here.name, command.get(KIND, here.kind)) if here else World(command[WORLD], command[KIND])
    turn.say(Topic.NOTE, ARRIVES(kind=party.world.kind, world=party.world.name), sheets.THE_PARTY)


def terms(state: State, deal: Filled) -> Listing:
    """The item of a purchase or a sale, with the usual price of one and its availability."""
    usual = Listing(deal[GOODS], deal[PRICE], COMMON) if PRICE in deal else catalogue.find(state, deal[GOODS])
    if usual is None:
        raise Refusal(f"{quoted(deal[GOODS])} is not in the catalogue, so price is missing")
    return usual._replace(availability=deal.get(AVAILABILITY, usual.availability))


def _is_repeat(one: Search, other: Search) -> bool:
    return same(one.item, other.item) and same(one.world, other.world) and one.selling == other.selling


def _check_allowed(state: State, search: Search, command: Command) -> bool:
    """Refuse a search that needs the GM's leave and lacks it. Returns whether leave was needed."""
    needs = ["the GM's leave, for it is exotic"] if terms(state, command).availability == "exotic" else []
    for earlier in Party.of(state).searches:
        wait = earlier.day + DAYS_BETWEEN_SEARCHES - state.day
        if wait > 0 and _is_repeat(earlier, search):
            needs.append(f"{count(wait, 'more day')} since the last search failed")
    if needs and not command[OVERRULE]:
        raise Unmet(search.item, needs)
    return bool(needs)


def _search(turn: Turn, item: str, command: Command, *, selling: bool) -> tuple[bool, dict[str, str | int]]:
    """Search for an item or a buyer. Returns whether it succeeds, and the figures that tell of its die."""
    state, party = turn.state, Party.of(turn.state)
    search = Search(item, party.world.name if party.world else "", state.day, selling)
    leave = ", by the GM's leave" if _check_allowed(state, search, command) else ""
    odds = chance(state, terms(state, command).availability)
    if odds == CERTAIN:
        return True, {"search": leave}
    die = turn.die(D100, command) if odds else CERTAIN
    if die > odds:
        recent = (earlier for earlier in party.searches if earlier.day + DAYS_BETWEEN_SEARCHES > state.day)
        party.searches = [*(earlier for earlier in recent if not _is_repeat(earlier, search)), search]
    if not odds:
        return False, {"search": f"{leave} (there is no such trade here)"}
    return die <= odds, {"search": f"{leave} ({die:02} against {odds})", "die": die, "odds": odds}


def price_paid(state: State, command: Filled) -> int:
    off = state.house[house_rules.HAGGLE] * min(max(command[HAGGLE], 0), MOST_HAGGLING)
    return -(-terms(state, command).price * (100 - off) // 100) * command[COUNT]


def price_got(state: State, command: Filled) -> int:
    return terms(state, command).price * state.house[house_rules.RESALE] // 100 * command[COUNT]


@verb(
    "Look for an item, and buy it if it is found",
    "buy Vex Auspex price=100",
    words=(WHO, GOODS),
    keys=(PRICE, AVAILABILITY, COUNT, HAGGLE, QUALITIES, FLAWS, D100, OVERRULE),
    players=(GOODS, PRICE, AVAILABILITY, COUNT),
    routine=(GOODS, COUNT),
    die=D100,
)
def buy(turn: Turn, command: Command) -> None:
    state, who, usual = turn.state, sheets.present(turn.state, command[WHO]), terms(turn.state, command)
    name, number, price = usual.name, command[COUNT], price_paid(state, command)
    money.check_affordable(state, who, price)
    found, dice = _search(turn, name, command, selling=False)
    if not found:
        turn.say(Topic.OUTCOME, FINDS_NONE(item=name, **dice), who)
        return
    money.move(turn, who, -price)
    for _ in range(number):
        effects.item(turn, who, name, command.get(QUALITIES), command.get(FLAWS))
    item = who.items[-1]
    if usual.price and not (item.qualities or item.flaws or catalogue.find(state, name)):  # a plain item's real price
        catalogue.put(state, name, usual)
    what = BUYS(
        item=effects.times(item, number),
        described=effects.times(effects.described(item), number),
        price=money.cash(state, price),
        haggled=HAGGLED(price=usual.price * number) if price < usual.price * number else None,
        **dice,
    )
    turn.say(Topic.OUTCOME, what, who)


@verb(
    "Look for a buyer, who pays half an item's price",
    "sell Vex Lasgun price=100",
    words=(WHO, SOLD),
    keys=(PRICE, AVAILABILITY, COUNT, NTH, D100, OVERRULE),
    players=(SOLD, PRICE, AVAILABILITY, COUNT, NTH),
    routine=(SOLD, COUNT, NTH),
    die=D100,
)
def sell(turn: Turn, command: Command) -> None:
    state, who = turn.state, sheets.present(turn.state, command[WHO])
    lot = characters.lot(state, who, command[SOLD], command)
    goods = effects.times(lot[0], len(lot))
    found, dice = _search(turn, lot[0].name, command, selling=True)
    if not found:
        turn.say(Topic.OUTCOME, FINDS_NO_BUYER(item=goods, **dice), who)
        return
    who.items = [item for item in who.items if item not in lot]
    money.move(turn, who, price := price_got(state, command))
    turn.say(Topic.OUTCOME, SELLS(item=goods, price=money.cash(state, price), **dice), who)


class MarketHooks(Hooks):
    def renamed(self, state: State, thing: object, old: str) -> None:
        if isinstance(thing, World):
            for search in Party.of(state).searches:
                if same(search.world, old):
                    search.world = thing.name

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, World):
            Party.of(state).world = None


PARTS = (buy, sell, world, catalogue.catalogue, handing.hand, handing.stash, WORLDS, MarketHooks())
