"""Passing money, an item or a whole estate between characters and the stash."""

from collections import Counter

from factorum_core.common import characters, effects
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.rulebook import label
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.endeavours.bank import Bank, Withdraw
from factorum_core.games.maledictum.endeavours.commission import Commission
from factorum_core.model.categories import ITEMS, Category
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Fields, Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Endeavour, Item, State
from factorum_core.model.wording import Clause, Part, Wording

HANDS = Wording("hands", "hands {goods} to {taker}", joins=True)
BEQUEATHS = Wording("bequeaths", "The estate of {who} passes to {taker}: {goods}")
INVESTED = Wording("invested", "{amount} invested")
STASHES = Wording("stashes", "puts {goods} in the stash")
UNSTASHES = Wording("unstashes", "takes {goods} from the stash")


def _others(state: State, given: Filled) -> list[Offer]:
    others = [Offer(who.name) for who in sheets.party(state) if who is not sheets.owner(state, given)]
    return others if sheets.names_the_stash(state, given.get(WHO, "")) else [*others, Offer(sheets.THE_STASH)]


GIVER = WHO.but(help="who gives it, living or dead, or stash")
TO = WHO.but(key="to", help="who receives it, or stash", offers=_others)
SOLARS = Number("solars", "money handed over", low=1, label=money.currency)
ITEM = Name("item", "an item handed over", category=ITEMS, closed=True)
ALL = Flag("all", "the whole estate: purse, invested money, items, and running investments and commissions")
WAY = Choice("way", "put in, or take out", among=("put", "take"), required=True)
STASHED = Category[Item](key=ITEMS.key, shared=lambda state: ITEMS.held(state, state.stash), may_repeat=True)
GOODS: Fields = (SOLARS, ITEM, characters.COUNT, characters.NTH)


def _running(state: State, who: Character) -> list[Endeavour]:
    return [e for e in state.endeavours if e.members == [who.id] and e.kind in (Bank.key, Withdraw.key, Commission.key)]


def has_an_estate(state: State, who: Character) -> bool:
    return bool(Sheet.of(who).solars or Sheet.of(who).invested or who.items or _running(state, who))


def _pay(turn: Turn, giver: Character, taker: Character, solars: int) -> Clause:
    money.move(turn, giver, -solars)
    money.move(turn, taker, solars)
    return money.cash(turn.state, solars)


def _estate(turn: Turn, giver: Character, taker: Character) -> list[Part]:
    state, sheet = turn.state, Sheet.of(giver)
    goods: list[Part] = [_pay(turn, giver, taker, sheet.solars)] if sheet.solars else []
    goods += [INVESTED(amount=sheet.invested)] if sheet.invested else []
    counts, items = Counter(item.name for item in giver.items), {item.name: item for item in giver.items}
    goods += [effects.times(items[name], times) for name, times in counts.items()]
    Sheet.of(taker).invested += sheet.invested
    taker.items += giver.items
    sheet.invested, giver.items = 0, []
    for e in _running(state, giver):
        e.members = [taker.id]
        goods.append(f"“{label(state, e)}”")
    return goods


def _hand(turn: Turn, giver: Character, taker: Character, command: Command) -> None:
    state = turn.state
    if characters.COUNT in command and ITEM not in command:
        raise Refusal("count= is for an item, which item= names")
    goods = _estate(turn, giver, taker) if command[ALL] else []
    if SOLARS in command:
        goods.append(_pay(turn, giver, taker, command[SOLARS]))
    if ITEM in command:
        lot = characters.lot(state, giver, command[ITEM], command)
        giver.items = [item for item in giver.items if item not in lot]
        taker.items += lot
        goods.append(effects.times(lot[0], len(lot)))
    if not goods:
        raise Refusal(f"{giver.name} has nothing to leave")
    if giver is state.stash:
        turn.say(Topic.MONEY, UNSTASHES(goods=goods), taker)
    elif taker is state.stash:
        turn.say(Topic.MONEY, STASHES(goods=goods), giver)
    else:
        wording = BEQUEATHS if command[ALL] else HANDS
        turn.say(Topic.MONEY, wording(goods=goods, taker=taker), giver, who=[giver, taker])


@verb(
    "Hand money, an item or a whole estate to another character",
    "hand Vex Mira solars=40",
    words=(GIVER, TO),
    keys=(*GOODS, ALL),
)
def hand(turn: Turn, command: Command) -> None:
    state = turn.state
    giver, taker = characters.holder(state, command[GIVER]), characters.holder(state, command[TO])
    if giver is taker:
        raise Refusal(f"{giver.name} cannot hand anything to themselves")
    if command[ALL] == (SOLARS in command or ITEM in command):
        raise Refusal("hand over solars=N, item=NAME or both; or else all=yes")
    if command[ALL] and taker is state.stash and (Sheet.of(giver).invested or _running(state, giver)):
        raise Refusal("the stash cannot hold investments or commissions; hand this estate to a character")
    _hand(turn, giver, taker, command)


def _stash_keys(_: State, command: Command) -> Fields:
    """An item that is taken out is looked up in the stash, and not on the sheet."""
    return tuple(ITEM.but(category=STASHED) if key is ITEM and command[WAY] == "take" else key for key in GOODS)


@verb(
    "Put money or an item in the party's stash, or take it out",
    "stash Vex put solars=40",
    words=(WHO, WAY),
    keys=GOODS,
    keys_for=_stash_keys,
    players=(WAY, *GOODS),
)
def stash(turn: Turn, command: Command) -> None:
    who, shared = sheets.character(turn.state, command[WHO]), characters.holder(turn.state, sheets.THE_STASH)
    if SOLARS not in command and ITEM not in command:
        raise Refusal(f"say what to {command[WAY]}: solars=N, item=NAME or both")
    giver, taker = (who, shared) if command[WAY] == "put" else (shared, who)
    _hand(turn, giver, taker, command)
