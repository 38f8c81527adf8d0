"""The prompts for passing money and items to another character, and for the stash."""

from collections import Counter
from collections.abc import Sequence

from factorum_core.common import effects
from factorum_core.common.characters import COUNT, NTH
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.fill import fill
from factorum_core.forms.form import Form, Option
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.advances.actions import spender
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.market import handing
from factorum_core.model.categories import place_among_namesakes
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Item, State


def sorts_of_item(owned: list[Item], start: Command) -> list[tuple[Option, tuple[Command, int]]]:
    """Each sort of item, with the command that names it and how many there are."""
    choices, counts = {}, Counter(map(effects.describe_item, owned))
    for item in owned:
        if (described := effects.describe_item(item)) not in choices:
            nth, number = place_among_namesakes(owned, item.name, item.id), counts[described]
            naming = start.but(handing.ITEM(item.name), NTH(nth if nth > 1 else None))
            choices[described] = Option(item.id, described, f"×{number}" if number > 1 else ""), (naming, number)
    return list(choices.values())


def lot(command: Command) -> str:
    """The item that a command names, with how many."""
    return command[handing.ITEM] + (f" ×{command[COUNT]}" if command[COUNT] > 1 else "")


def _goods(state: State, start: Command, giver: Character) -> list[tuple[Option, tuple[Command, int]]]:
    """The giver's money and each sort of item, as `sorts_of_item` gives them."""
    solars = Sheet.of(giver).solars
    purse = [(Option("+money", "Money", money.amount(state, solars)), (start, 1))] if solars else []
    return [*purse, *sorts_of_item(giver.items, start)]


def _ask_goods(form: Form, giver: Character, choices: Sequence[tuple[Option, tuple[Command, int]]]) -> Command:
    """Ask which money or item changes hands, and how much or how many."""
    if not choices:
        raise Refusal(f"{giver.name} has no money and no items")
    whole, owned = form.pick("+what", "what", choices)
    is_money = handing.ITEM not in whole and handing.ALL not in whole
    also = (handing.SOLARS.but(required=True),) if is_money else (COUNT,) if owned > 1 else ()
    others = [field for field in (*handing.GOODS, handing.ALL) if all(field.key != asked.key for asked in also)]
    return fill(form, whole, also=also, leave_out=others)


def _ask_hand(form: Form, start: Command) -> Command:
    who = spender(form, start, "Pass on")
    start = start.but(WHO(who.name))
    estate = Option("+all", "The whole estate"), (start.but(handing.ALL(True)), 1)
    return _ask_goods(form, who, [*_goods(form.state, start, who), estate])


def _ask_stash(form: Form, start: Command) -> Command:
    who = spender(form, start, "Stash")
    ways = [("put", "Put in", who), ("take", "Take out", form.state.stash)]
    choices = [
        (Option(f"{way}/{option.value}", f"{words}: {option.label}", option.note), goods)
        for way, words, giver in ways
        if giver
        for option, goods in _goods(form.state, start.but(WHO(who.name), handing.WAY(way)), giver)
    ]
    return _ask_goods(form, who, choices)


def _stash_label(state: State, command: Command) -> str:
    goods = [money.amount(state, command[handing.SOLARS])] if handing.SOLARS in command else []
    what = " and ".join(goods + ([lot(command)] if handing.ITEM in command else []))
    return f"Put {what} in the stash" if command[handing.WAY] == "put" else f"Take {what} from the stash"


HAND = Action(start=handing.hand(), ask=_ask_hand)
STASH = Action(
    start=handing.stash(),
    title="Stash",
    about="Put money or an item in the party's stash, or take it out.",
    ask=_ask_stash,
    label=_stash_label,
)
