"""Prompts for a character's own money and XP: buying, selling, handing over and learning."""

from collections.abc import Callable

from factorum_core.common import characters, effects
from factorum_core.engine import sheets
from factorum_core.engine.apply import open_texts, suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.forms.fill import detour, fill, foretell, given, learn_skills, overruled, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.games.maledictum import characteristics, money, names
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.games.maledictum.verbs import advances, handing, market
from factorum_core.model.categories import is_specialisation, place_among_namesakes
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find
from factorum_core.views.types import Cursor

CharacterPrompt = Callable[[Form, Character], Command]


def _title(form: Form, doing: str, who: Character) -> None:
    sheet = Sheet.of(who)
    form.title = f"{doing} · {who.name} · {money.amount(form.state, sheet.solars)} · {sheet.xp:,} XP"


def odds_of_finding(state: State, deal: Command) -> list[str]:
    """Empty if the deal needs no search, or the party's world is not known."""
    grade = deal[market.AVAILABILITY]
    return [f"{market.chance(state, grade)}% to find"] if Party.of(state).world and grade in market.CHANCES else []


def _deal(state: State, partial: Command) -> list[str]:
    """Its price, and the odds of making it."""
    if market.PRICE not in partial:
        return []
    if partial.verb is market.sell:
        told = [f"A buyer pays {money.amount(state, market.price_got(state, partial))}"]
    else:
        money.check_affordable(state, sheets.character(state, partial[WHO]), price := market.price_paid(state, partial))
        told = [f"It costs {money.amount(state, price)}"]
    return [" · ".join([*told, *odds_of_finding(state, partial)])]


def ask_terms(form: Form, start: Command) -> Command:
    """All of a purchase or a sale but its die."""
    return fill(form, start, preview=_deal, leave_out=(market.SEARCH, market.OVERRULE))


def ask_search(form: Form, deal: Command) -> Command:
    """Where the party is, if that matters and is not known; the GM's leave; and the die."""
    if deal[market.AVAILABILITY] in market.CHANCES and not Party.of(form.state).world:
        form.add(fill(form, market.world(), scope="world/", context=["What can be found depends on the world."]))
    state, whole = form.state, overruled(form, deal)
    if market.chance(state, whole[market.AVAILABILITY]) in (0, market.CERTAIN):
        return whole
    question = question_for(state, market.SEARCH, whole)
    question.context, question.help = _deal(state, whole), ""
    question.preview = lambda text: foretell(state, given(whole, market.SEARCH, text))
    question.extras = [detour(state, market.HAGGLE, whole)] if whole.verb is market.buy else []
    return given(whole, market.SEARCH, form.ask(question))


def _buy(form: Form, who: Character) -> Command:
    _title(form, "Buy", who)
    return ask_search(form, ask_terms(form, market.buy(WHO(who.name))))


def items_for_sale(who: Character) -> list[tuple[Option, Command]]:
    """Each item, as the keys that name it. Of several that are alike, only the first is offered."""
    found: dict[str, tuple[Option, Command]] = {}
    for item in who.items:
        nth = place_among_namesakes(who.items, item.name, item.id)
        naming = market.sell(market.SOLD(item.name), characters.NTH(nth if nth > 1 else None))
        described = effects.describe_item(item)
        found.setdefault(described, (Option(item.id, described), naming))
    return list(found.values())


def _sell(form: Form, who: Character) -> Command:
    _title(form, "Sell", who)
    if not who.items:
        raise Refusal(f"{who.name} has nothing to sell")
    return ask_search(form, ask_terms(form, form.pick("+item", "sell", items_for_sale(who)).but(WHO(who.name))))


def _hand(form: Form, who: Character) -> Command:
    _title(form, "Hand over", who)
    start = handing.hand(WHO(who.name))
    choices = [
        (Option("+money", "Money"), start),
        *((option, start.plus(naming)) for option, naming in items_for_sale(who)),
        (Option("+all", "The whole estate"), start.but(handing.ALL(True))),
    ]
    whole = form.pick("+what", "what", choices)
    if whole is start:
        whole = given(
            start, handing.SOLARS, form.ask(question_for(form.state, handing.SOLARS.but(required=True), start))
        )
    return fill(form, whole, leave_out=(handing.SOLARS, handing.ITEM, characters.NTH, handing.ALL))


def _lessons(who: Character) -> dict[str, tuple[Option, Command]]:
    start, lessons = advances.learn(WHO(who.name)), {}

    def add(
        name: str, now: int | None, step: int, price: int | None, command: Command, *, unlikely: bool = False
    ) -> None:
        figures = "" if now is None else f"{now} → {now + step} · "
        option = Option(name, note=figures + (f"{price} XP" if price else "the GM's to price"), unlikely=unlikely)
        lessons[name] = option, command

    for name in dict.fromkeys([*(each.name for each in who.skills), *names.SKILL_NAMES]):
        held = find(who.skills, name)
        try:
            now = characteristics.skill_used(who, name).total
        except MissingSkill:
            now = None
        taken = held.advances if held else 0
        price = advances.ADVANCE_PRICES[taken] if taken < len(advances.ADVANCE_PRICES) else None
        if held is None or held.name == name:
            add(
                name,
                now,
                advances.PER_ADVANCE,
                price,
                start.but(advances.LEARNT(name)),
                unlikely=held is None and is_specialisation(name),
            )
    for name, value in characteristics.in_order(who).items():
        add(name, value, 1, advances.point_price(value + 1), start.but(advances.RAISED(name)))
    return lessons


def ask_lesson(form: Form, who: Character, *, for_gm: bool = True) -> Command:
    """An advance, with its price and the new totals shown first."""
    _title(form, "Spend XP", who)
    state, lessons, start = form.state, _lessons(who), advances.learn(WHO(who.name))
    talent = Option("+talent", "A talent or psychic power", f"{advances.TALENT_PRICE} XP")
    optional = [advances.BY, *([advances.COST] if for_gm else [])]

    def command_for(answer: str) -> Command:
        lesson = lessons[answer][1] if answer in lessons else given(start, advances.LEARNT, answer)
        by = given(start, advances.BY, form.answers.get(advances.BY.key, "")) if advances.RAISED in lesson else start
        return given(lesson.plus(by), advances.COST, form.answers.get(advances.COST.key, ""))

    def preview(answer: str) -> list[str]:
        try:
            return [] if answer == talent.value else open_texts(suppose(state, command_for(answer)).entries)
        except MissingSkill as missing:
            return [missing.notice]

    options = [*(option for option, _ in lessons.values()), talent]
    options.sort(key=lambda option: option.value in names.SKILL_NAMES and not find(who.skills, option.value))
    question = Question("+lesson", "on", "a skill, a specialisation or a characteristic", options, preview=preview)
    question.parse, question.extras = advances.LEARNT.parse, [detour(state, field, start) for field in optional]
    answer = form.ask(question)
    if answer == talent.value:
        priced = given(start, advances.COST, form.answers.get(advances.COST.key, ""))
        naming = question_for(state, advances.TALENT.but(help="its name", required=True), priced)
        naming.preview = lambda text: foretell(state, given(priced, advances.TALENT, text))
        return given(priced, advances.TALENT, form.ask(naming))
    if for_gm:
        learn_skills(form, lambda: suppose(form.state, command_for(answer)))
    return command_for(answer)


PROMPTS: dict[Verb, tuple[Option, CharacterPrompt]] = {
    market.buy: (Option("Buy"), _buy),
    advances.learn: (Option("Advance", note="spend XP on a skill, a characteristic or a talent"), ask_lesson),
    market.sell: (Option("Sell"), _sell),
    handing.hand: (Option("Hand over", note="money, an item or an estate"), _hand),
}


def _for(prompt: CharacterPrompt, character: str) -> Flow:
    def flow(form: Form) -> Result:
        if character:
            who = sheets.character_by_id(form.state, character)
        else:
            who = form.pick(
                "+who", "who", [(Option(each.id, each.name), each) for each in sheets.whole_party(form.state)]
            )
        return form.commit(prompt(form, who))

    return flow


def choose(state: State, cursor: Cursor) -> Flow:
    def flow(form: Form) -> Result:
        form.title, offered = "Money and XP", dict(PROMPTS)
        if cursor.roster:
            who = sheets.character_by_id(form.state, cursor.roster)
            _title(form, form.title, who)
            if not who.items:
                del offered[market.sell]
        return Open(_for(form.pick("+do", "do", list(offered.values())), cursor.roster))

    return flow


def prompt_for(start: Command) -> Flow | None:
    return _for(PROMPTS[start.verb][1], "") if start.verb in PROMPTS else None
