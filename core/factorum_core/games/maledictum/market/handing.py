"""Passing money, an item or a whole estate from one character to another."""

from collections import Counter

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.rulebook import label
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.endeavours.bank import Bank, Withdraw
from factorum_core.games.maledictum.endeavours.commission import Commission
from factorum_core.model.categories import ITEMS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.wording import Clause, Part, Wording

HANDS = Wording("hands", "hands {goods} to {taker}")
BEQUEATHS = Wording("bequeaths", "The estate of {who} passes to {taker}: {goods}")
INVESTED = Wording("invested", "{amount} invested")
SEVERAL = Wording("several-items", "{item} ×{times}")


def _others(state: State, given: Filled) -> list[Offer]:
    return [Offer(who.name) for who in sheets.party(state) if who is not sheets.owner(state, given)]


GIVER = WHO.but(help="who gives it, living or dead")
TO = WHO.but(key="to", help="who receives it", offers=_others)
SOLARS = Number("solars", "money handed over", low=1, label=money.currency)
ITEM = Name("item", "an item handed over", category=ITEMS, closed=True)
ALL = Flag("all", "the whole estate: purse, invested money, items, and running investments and commissions")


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
    goods += [items[name] if times == 1 else SEVERAL(item=items[name], times=times) for name, times in counts.items()]
    Sheet.of(taker).invested += sheet.invested
    taker.items += giver.items
    sheet.invested, giver.items = 0, []
    for e in _running(state, giver):
        e.members = [taker.id]
        goods.append(f"“{label(state, e)}”")
    return goods


@verb(
    "Hand money, an item or a whole estate to another character",
    "hand Vex Mira solars=40",
    words=(GIVER, TO),
    keys=(SOLARS, ITEM, characters.NTH, ALL),
)
def hand(turn: Turn, command: Command) -> None:
    state = turn.state
    giver, taker = sheets.character(state, command[GIVER]), sheets.character(state, command[TO])
    if giver is taker:
        raise Refusal(f"{giver.name} cannot hand anything to themselves")
    if command[ALL] == (SOLARS in command or ITEM in command):
        raise Refusal("hand over solars=N, item=NAME or both; or else all=yes")
    goods = _estate(turn, giver, taker) if command[ALL] else []
    if SOLARS in command:
        goods.append(_pay(turn, giver, taker, command[SOLARS]))
    if ITEM in command:
        item = characters.nth_item(giver, ITEMS.named(state, command[ITEM], giver), command)
        giver.items.remove(item)
        taker.items.append(item)
        goods.append(item)
    if not goods:
        raise Refusal(f"{giver.name} has nothing to leave")
    turn.say(Topic.MONEY, (BEQUEATHS if command[ALL] else HANDS)(goods=goods, taker=taker), giver, who=[giver, taker])
