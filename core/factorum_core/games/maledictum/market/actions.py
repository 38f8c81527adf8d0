"""Buying, selling and the catalogue, and the menu that `S` opens."""

from functools import partial

from msgspec.structs import replace

from factorum_core.common.characters import COUNT, NTH
from factorum_core.common.week import week
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, edited_by, of_items, values_of
from factorum_core.forms.editing import edit
from factorum_core.forms.fill import fill, given, log_preview, overruled, question_for
from factorum_core.forms.form import Commit, Form, Open, Option, Result, followed_by
from factorum_core.forms.hooks import GroupEditables, PromptHooks
from factorum_core.games.maledictum import catalogue, money
from factorum_core.games.maledictum.advances.actions import LEARN, spender
from factorum_core.games.maledictum.catalogue import COMMON
from factorum_core.games.maledictum.data import WORLDS, Party
from factorum_core.games.maledictum.market import rules as market
from factorum_core.games.maledictum.market.handing_actions import HAND, STASH, lot, sorts_of_item
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import D100, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital

DONE = Option("+done", "(done)")


def _price(state: State, deal: Command) -> int:
    return market.price_got(state, deal) if deal.verb is market.sell else market.price_paid(state, deal)


def _preview(state: State, deal: Command) -> list[str]:
    """A deal's price and the odds of making it, and once it has its die, what comes of it."""
    if market.PRICE not in deal and not catalogue.listed(state, deal):
        return []
    grade, price = market.terms(state, deal).availability, _price(state, deal)
    if deal.verb is market.buy:
        money.check_affordable(state, sheets.character(state, deal[WHO]), price)
    terms = [f"{lot(deal)} {'costs' if deal.verb is market.buy else 'sells for'} {money.amount(state, price)}"]
    if Party.of(state).world and grade in market.CHANCES:
        terms.append(f"{market.chance(state, grade)}% to find")
    elif grade != COMMON:
        terms.append(f"{grade}, so {'it may not be found' if grade in market.CHANCES else 'the GM must allow it'}")
    return [" · ".join(terms), *(log_preview(state, deal) if D100 in deal else ())]


def _revised(state: State, was: Command, changed: Command) -> Command:
    """Another price makes a listed item no easier to find."""
    listing = catalogue.listed(state, was)
    if listing and market.PRICE in changed and market.AVAILABILITY not in changed:
        return changed.but(market.AVAILABILITY(listing.availability))
    return changed


def _ask_deal(form: Form, start: Command) -> Command:
    """Ask for the item, and for whatever the catalogue does not say of it."""
    state, who, owned = form.state, spender(form, start, capital(start.verb.name)), 1
    deal = start.but(WHO(who.name))
    if start.verb is market.sell:
        items = sorts_of_item(who.items, deal)
        for option, (sale, number) in items:
            if catalogue.listed(state, sale):
                price = money.amount(state, _price(state, sale)) + (" each" if number > 1 else "")
                option.note = f"{option.note} sells for {price}".strip()
        deal, owned = form.pick("+item", "sell", items if form.player else [(DONE, (start, 0)), *items])
    else:
        question = question_for(state, market.GOODS, deal)
        question.help += "; a few letters search the catalogue" if Party.of(state).catalogue else ""
        question.blank = None if form.player else "done"
        question.preview = lambda text: _preview(state, given(deal, market.GOODS, text))
        deal = given(deal, market.GOODS, name) if (name := form.ask(question)) else start
    if deal is start:
        return start
    listing = catalogue.listed(state, deal)
    left_out: Fields = (NTH, D100, market.OVERRULE)
    if listing and form.player:
        left_out += (market.PRICE, market.AVAILABILITY)
    elif listing and form.answers.get(market.PRICE.key):
        deal = _revised(state, deal, given(deal, market.PRICE, form.answers[market.PRICE.key]))
    is_last = listing and (form.player or listing.availability not in market.CHANCES)  # no price or die is asked for
    also = (COUNT,) if owned > 1 or (is_last and start.verb is market.buy) else ()
    confirm = ("proposes it" if form.player else "sells it") if is_last and not also else ""
    return fill(form, deal, preview=_preview, also=also, leave_out=left_out, confirm=confirm)


def _rule(form: Form, deal: Command) -> Command:
    """Ask where the party is, if that matters and is not known, and for the GM's leave if the deal needs it."""
    if market.terms(form.state, deal).availability in market.CHANCES and not Party.of(form.state).world:
        form.add(fill(form, market.world(), scope="world/", context=["What can be found depends on the world."]))
    return overruled(form, deal)


def _label(state: State, deal: Command) -> str:
    price, grade = money.amount(state, _price(state, deal)), market.terms(state, deal).availability
    return f"{capital(deal.verb.name)} {lot(deal)} ({grade}) for {price}"


def _reserve(state: State, deal: Command) -> State:
    """Count a proposed purchase as made, and a sale's price only where a buyer is certain."""
    if deal.verb is market.sell and market.terms(state, deal).availability != COMMON:
        deal = deal.but(market.PRICE(0))
    left = suppose(state, deal.but(market.AVAILABILITY(COMMON), market.OVERRULE(True))).state
    Party.of(left).catalogue = Party.of(state).catalogue  # a price is listed only once the GM approves it
    return left


def _nothing_to_sell(_: State, who: Character | None) -> str | None:
    return f"{who.name} has nothing to sell" if who and not who.items else None


def _list_prices(form: Form, start: Command) -> Result:
    """List one item after another, or change or remove those that are listed."""
    state, form.title = form.state, "The catalogue, which players see"
    question = question_for(state, catalogue.ITEM, start)
    question.help, question.blank = "a new item, or a few letters of a listed one", "done"
    if not (name := form.ask(question)):
        return Commit()
    entry, again = given(start, catalogue.ITEM, name), Open(PRICES.flow())
    if (listing := catalogue.find(state, entry[catalogue.ITEM])) is None:
        return form.commit(fill(form, entry, leave_out=(catalogue.REMOVE,)), then=again)
    now = values_of(listing, catalogue.PRICE, catalogue.AVAILABILITY)
    editable = Editable(name, listing.name, "", entry, now, clear=entry.but(catalogue.REMOVE(True)))
    return followed_by(partial(edit, thing=editable), lambda _: again)(form)


def _menu(form: Form, _: Command) -> Result:
    form.title, who = "Money and XP", CHARACTERS.by_id(form.state, form.cursor.roster)
    whose = WHO(who.name if who else None)
    if who:
        spender(form, market.buy(whose), form.title)
    choices = [
        (Option("Buy"), BUY),
        (Option("Advance", note="spend XP on a skill, a characteristic or a talent"), LEARN),
        *([] if SELL.unavailable(form.state, who) else [(Option("Sell"), SELL)]),
        (Option("Pass on", note="money, an item or an estate, to another character"), HAND),
        (Option("Stash", note="put in or take out"), STASH),
        (Option("Catalogue", note="list or change a price"), PRICES),
    ]
    action = form.pick("+do", "do", choices)
    return Open(action.flow(action.start if action is PRICES else action.start.but(whose)))


class MarketPrompts(PromptHooks):
    def warnings(self, state: State, verb: Verb) -> list[str]:
        if verb is not week:
            return []
        if not Party.of(state).catalogue:
            return ["Purchases will wait for you until S or i lists some prices."]
        return [] if Party.of(state).world else ["Scarce things will wait for you until n names the party's world."]


BUY = Action(
    start=market.buy(),
    title="Buy",
    about="Look for an item at its usual price. It takes no slot.",
    ask=_ask_deal,
    rule=_rule,
    extras=(COUNT, market.HAGGLE, market.PRICE),
    stays_open=True,
    preview=_preview,
    label=_label,
    revised=_revised,
    reserve=_reserve,
)
SELL = replace(
    BUY,
    start=market.sell(),
    title="Sell",
    about="Look for a buyer, who pays part of an item's usual price. It takes no slot.",
    extras=(COUNT, market.PRICE),
    unavailable=_nothing_to_sell,
)
PRICES = Action(start=catalogue.catalogue(), prompt=_list_prices)
PARTS = (
    BUY,
    SELL,
    HAND,
    STASH,
    PRICES,
    MarketPrompts(),
    Action(start=market.buy(), alias="shop", prompt=_menu),
    Action(start=market.world(), menu=sheets.PARTY),
    GroupEditables(sheets.PARTY, lambda state: of_items(state, state.stash) if state.stash else ()),
    GroupEditables(
        sheets.PARTY, lambda state: edited_by(state, WORLDS, market.world, market.KIND, note="{0.kind} world")
    ),
)
