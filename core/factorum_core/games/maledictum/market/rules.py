"""Buying and selling, where what can be found depends on the world."""

from factorum_core.common import characters, effects
from factorum_core.common.declare import WAIVE
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import house_rules, money
from factorum_core.games.maledictum.data import WORLDS, Party, Search, World
from factorum_core.games.maledictum.market import handing
from factorum_core.model.categories import ITEMS
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import Choice, Name, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import State
from factorum_core.model.text import count, same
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
        raise Refusal("what can be found depends on the world; say where the party is with: world NAME kind=hive")
    return CHANCES[availability][here.kind]


def _odds(state: State, _: Filled) -> list[Offer]:
    def note(grade: str) -> str:
        if grade not in CHANCES:
            return "always found" if grade == "common" else "only if the GM allows it"
        return f"{chance(state, grade)}% here" if Party.of(state).world else "depends on the world"

    return [Offer(grade, note(grade)) for grade in house_rules.AVAILABILITY.among]


WORLD = Name("name", "the world", required=True)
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
GOODS = Name("item", "what is wanted", required=True)
SOLD = characters.ITEM.but(key="item", help="what is for sale", closed=True)
PRICE = Number("price", "its usual price", required=True, needs_ruling=True)
AVAILABILITY = house_rules.AVAILABILITY.but(default="common", ask=True, offers=_odds)
HAGGLE = Number("haggle", "SL won at haggling", low=-20, high=20, default=0)
OVERRULE = WAIVE.but(help="allow something exotic, or another search within the week")

ARRIVES = Wording("on-world", "is on the {kind} world of {world}")
BUYS = Wording("buys", "buys {described} for {price}{haggled}{search}", recap="buys {item}")
SELLS = Wording("sells", "sells {item}[ for {price}{search}]")
HAGGLED = Wording("haggled", ", haggled down from {price}")
FINDS_NONE = Wording("finds-none", "looks in vain for {item}{search}", recap="")
FINDS_NO_BUYER = Wording("finds-no-buyer", "finds no buyer for {item}{search}", recap="")


@verb("Say where the party is", "world Voll kind=hive", words=(WORLD,), keys=(KIND,))
def world(turn: Turn, command: Command) -> None:
    party = Party.of(turn.state)
    here = WORLDS.find(turn.state, command[WORLD])
    party.world = World(here.name, command.get(KIND, here.kind)) if here else World(command[WORLD], command[KIND])
    turn.say(Topic.NOTE, ARRIVES(kind=party.world.kind, world=party.world.name), sheets.THE_PARTY)


def _is_repeat(one: Search, other: Search) -> bool:
    return same(one.item, other.item) and same(one.world, other.world) and one.selling == other.selling


def _check_allowed(state: State, search: Search, command: Command) -> bool:
    """Refuse a search that needs the GM's leave and lacks it. Returns whether leave was needed."""
    needs = ["the GM's leave, for it is exotic"] if command[AVAILABILITY] == "exotic" else []
    for earlier in Party.of(state).searches:
        wait = earlier.day + DAYS_BETWEEN_SEARCHES - state.day
        if wait > 0 and _is_repeat(earlier, search):
            needs.append(f"{count(wait, 'more day')} since the last search failed")
    if needs and not command[OVERRULE]:
        raise Unmet(search.item, needs)
    return bool(needs)


def _search(turn: Turn, item: str, command: Command, *, selling: bool) -> tuple[bool, str]:
    """Search for an item or a buyer. Returns whether it succeeds, and its die in words."""
    state, party = turn.state, Party.of(turn.state)
    search = Search(item, party.world.name if party.world else "", state.day, selling)
    leave = ", by the GM's leave" if _check_allowed(state, search, command) else ""
    odds = chance(state, command[AVAILABILITY])
    if odds == CERTAIN:
        return True, leave
    die = turn.die(D100, command) if odds else CERTAIN
    if die > odds:
        recent = (earlier for earlier in party.searches if earlier.day + DAYS_BETWEEN_SEARCHES > state.day)
        party.searches = [*(earlier for earlier in recent if not _is_repeat(earlier, search)), search]
    return die <= odds, leave + (f" ({die:02} against {odds})" if odds else " (there is no such trade here)")


def price_paid(state: State, command: Filled) -> int:
    off = state.house[house_rules.HAGGLE] * min(max(command[HAGGLE], 0), MOST_HAGGLING)
    return -(-command[PRICE] * (100 - off) // 100)


def price_got(state: State, command: Filled) -> int:
    return command[PRICE] * state.house[house_rules.RESALE] // 100


@verb(
    "Look for an item, and buy it if it is found",
    "buy Vex Auspex price=100",
    words=(WHO, GOODS),
    keys=(PRICE, AVAILABILITY, HAGGLE, characters.QUALITIES, characters.FLAWS, D100, OVERRULE),
    players=(GOODS, PRICE, AVAILABILITY),
    die=D100,
)
def buy(turn: Turn, command: Command) -> None:
    state, who, name = turn.state, sheets.present(turn.state, command[WHO]), command[GOODS]
    price = price_paid(state, command)
    money.check_affordable(state, who, price)
    found, dice = _search(turn, name, command, selling=False)
    if not found:
        turn.say(Topic.OUTCOME, FINDS_NONE(item=name, search=dice), who)
        return
    money.move(turn, who, -price)
    effects.item(turn, who, name, command.get(characters.QUALITIES), command.get(characters.FLAWS))
    item, haggled = who.items[-1], HAGGLED(price=command[PRICE]) if price < command[PRICE] else None
    what = BUYS(
        item=item, described=effects.described(item), price=money.cash(state, price), haggled=haggled, search=dice
    )
    turn.say(Topic.OUTCOME, what, who)


@verb(
    "Look for a buyer, who pays half an item's price",
    "sell Vex Lasgun price=100",
    words=(WHO, SOLD),
    keys=(PRICE, AVAILABILITY, characters.NTH, D100, OVERRULE),
    players=(SOLD, PRICE, AVAILABILITY, characters.NTH),
    die=D100,
)
def sell(turn: Turn, command: Command) -> None:
    state, who = turn.state, sheets.present(turn.state, command[WHO])
    item = characters.nth_item(who, ITEMS.named(state, command[SOLD], who), command)
    found, dice = _search(turn, item.name, command, selling=True)
    if not found:
        turn.say(Topic.OUTCOME, FINDS_NO_BUYER(item=item, search=dice), who)
        return
    who.items.remove(item)
    money.move(turn, who, price := price_got(state, command))
    turn.say(Topic.OUTCOME, SELLS(item=item, price=money.cash(state, price), search=dice), who)


class MarketHooks(Hooks):
    def renamed(self, state: State, thing: object, old: str) -> None:
        if isinstance(thing, World):
            for search in Party.of(state).searches:
                if same(search.world, old):
                    search.world = thing.name

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, World):
            Party.of(state).world = None


PARTS = (buy, sell, world, handing.hand, WORLDS, MarketHooks())
