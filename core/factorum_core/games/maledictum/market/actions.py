"""Buying, selling and handing over, and the menu of them that `S` opens."""

from msgspec.structs import replace

from factorum_core.common import characters, effects
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action, Key
from factorum_core.forms.editables import edited_by
from factorum_core.forms.fill import fill, given, log_preview, overruled, question_for
from factorum_core.forms.form import Form, Open, Option, Result
from factorum_core.forms.hooks import GroupEditables
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.advances.actions import LEARN, spender
from factorum_core.games.maledictum.data import WORLDS, Party
from factorum_core.games.maledictum.market import handing
from factorum_core.games.maledictum.market import rules as market
from factorum_core.model.categories import CHARACTERS, place_among_namesakes
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital

ALWAYS_FOUND = "common"


def _items(who: Character) -> list[tuple[Option, Command]]:
    """Each item, as the keys that name it. Of several that are alike, only the first is offered."""
    choices: dict[str, tuple[Option, Command]] = {}
    for item in who.items:
        nth = place_among_namesakes(who.items, item.name, item.id)
        naming = market.sell(market.SOLD(item.name), characters.NTH(nth if nth > 1 else None))
        described = effects.describe_item(item)
        choices.setdefault(described, (Option(item.id, described), naming))
    return list(choices.values())


def _price(state: State, deal: Command) -> int:
    return market.price_got(state, deal) if deal.verb is market.sell else market.price_paid(state, deal)


def _preview(state: State, deal: Command) -> list[str]:
    """A deal's price and the odds of making it, and once it has its die, what comes of it."""
    if market.PRICE not in deal:
        return []
    if deal.verb is market.buy:
        money.check_affordable(state, sheets.character(state, deal[WHO]), _price(state, deal))
    terms = [f"{'It costs' if deal.verb is market.buy else 'A buyer pays'} {money.amount(state, _price(state, deal))}"]
    if Party.of(state).world and deal[market.AVAILABILITY] in market.CHANCES:
        terms.append(f"{market.chance(state, deal[market.AVAILABILITY])}% to find")
    return [" · ".join(terms), *(log_preview(state, deal) if D100 in deal else ())]


def _ask_deal(form: Form, start: Command) -> Command:
    who = spender(form, start, capital(start.verb.name))
    if start.verb is market.sell:
        if reason := _nothing_to_sell(form.state, who):
            raise Refusal(reason)
        start = form.pick("+item", "sell", _items(who))
    return fill(form, start.but(WHO(who.name)), preview=_preview, leave_out=(characters.NTH, D100, market.OVERRULE))


def _rule(form: Form, deal: Command) -> Command:
    """Ask where the party is, if that matters and is not known, and for the GM's leave if the deal needs it."""
    if deal[market.AVAILABILITY] in market.CHANCES and not Party.of(form.state).world:
        form.add(fill(form, market.world(), scope="world/", context=["What can be choices depends on the world."]))
    return overruled(form, deal)


def _label(state: State, deal: Command) -> str:
    price = money.amount(state, _price(state, deal))
    return f"{capital(deal.verb.name)} {deal[market.GOODS]} ({deal[market.AVAILABILITY]}) for {price}"


def _reserve(state: State, deal: Command) -> State:
    """Count a proposed purchase as made, and a sale's price only where a buyer is certain."""
    if deal.verb is market.sell and deal[market.AVAILABILITY] != ALWAYS_FOUND:
        deal = deal.but(market.PRICE(0))
    return suppose(state, deal.but(market.AVAILABILITY(ALWAYS_FOUND), market.OVERRULE(True))).state


def _nothing_to_sell(_: State, who: Character | None) -> str | None:
    return f"{who.name} has nothing to sell" if who and not who.items else None


def _ask_hand(form: Form, start: Command) -> Command:
    who = spender(form, start, "Hand over")
    start = start.but(WHO(who.name))
    choices = [
        (Option("+money", "Money"), start),
        *((option, start.plus(naming)) for option, naming in _items(who)),
        (Option("+all", "The whole estate"), start.but(handing.ALL(True))),
    ]
    whole = form.pick("+what", "what", choices)
    if whole is start:
        amount = form.ask(question_for(form.state, handing.SOLARS.but(required=True), start))
        whole = given(start, handing.SOLARS, amount)
    return fill(form, whole, leave_out=(handing.SOLARS, handing.ITEM, characters.NTH, handing.ALL))


def _menu(form: Form, _: Command) -> Result:
    form.title, who = "Money and XP", CHARACTERS.by_id(form.state, form.cursor.roster)
    whose = WHO(who.name if who else None)
    if who:
        spender(form, market.buy(whose), form.title)
    choices = [
        (Option("Buy"), BUY),
        (Option("Advance", note="spend XP on a skill, a characteristic or a talent"), LEARN),
        *([] if SELL.unavailable(form.state, who) else [(Option("Sell"), SELL)]),
        (Option("Hand over", note="money, an item or an estate"), HAND),
    ]
    action = form.pick("+do", "do", choices)
    return Open(action.flow(action.start.but(whose)))


BUY = Action(
    start=market.buy(),
    title="Buy",
    about="Look for an item at its usual price. It takes no slot.",
    ask=_ask_deal,
    rule=_rule,
    extras=(market.HAGGLE,),
    preview=_preview,
    label=_label,
    reserve=_reserve,
)
SELL = replace(
    BUY,
    start=market.sell(),
    title="Sell",
    about="Look for a buyer, who pays part of an item's usual price. It takes no slot.",
    extras=(),
    unavailable=_nothing_to_sell,
)
HAND = Action(start=handing.hand(), ask=_ask_hand)
PARTS = (
    BUY,
    SELL,
    HAND,
    Action(start=market.buy(), alias="shop", prompt=_menu, key=Key("S", "Buy, sell, hand over or spend XP", "shop")),
    Action(start=market.world(), menu=sheets.PARTY),
    GroupEditables(
        sheets.PARTY, lambda state: edited_by(state, WORLDS, market.world, market.KIND, note="{0.kind} world")
    ),
)
