"""Spending XP, with the price and the new totals shown first."""

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.action import CHARACTER, Action
from factorum_core.forms.fill import answered, detour, given, log_preview, question_for
from factorum_core.forms.form import Form, Option, Question
from factorum_core.games.maledictum import characteristics, money, names
from factorum_core.games.maledictum.advances import rules as advances
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.categories import is_specialisation
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find

REFUND = Option("+refund", "Refund", "take back an advance, a point or a talent")


def spender(form: Form, start: Command, doing: str) -> Character:
    """The character whom the command names, asked for if it names none. The title shows what they have."""
    if WHO in start:
        who = sheets.character(form.state, start[WHO])
    else:
        who = form.pick("+who", "who", [(Option(who.id, who.name), who) for who in sheets.whole_party(form.state)])
    sheet = Sheet.of(who)
    form.title = f"{doing} · {who.name} · {money.amount(form.state, sheet.solars)} · {sheet.xp:,} XP"
    return who


def _lessons(who: Character, *, player: bool) -> dict[str, tuple[Option, Command]]:
    start, lessons = advances.learn(WHO(who.name)), {}

    def priced(name: str, now: int | None, step: int, price: int | None) -> Option:
        figures = "" if now is None else f"{now} → {now + step} · "
        note = figures + (f"{price} XP" if price else "the GM's to price")
        return Option(name, note=note, blocked=player and (price or 0) > Sheet.of(who).xp)

    for name in dict.fromkeys([*(skill.name for skill in who.skills), *names.SKILL_NAMES]):
        on_sheet = find(who.skills, name)
        try:
            now = characteristics.skill_used(who, name).total
        except MissingSkill:
            now = None
        if on_sheet is None or on_sheet.name == name:
            price = advances.advance_price(on_sheet.advances if on_sheet else 0)
            option = priced(name, now, advances.PER_ADVANCE, price)
            option.unlikely = on_sheet is None and is_specialisation(name)
            lessons[name] = option, start.but(advances.LEARNT(name))
    for name, value in characteristics.in_order(who).items():
        option = priced(name, value, 1, advances.point_price(value + 1))
        lessons[name] = option, start.but(advances.RAISED(name))
    return lessons


def _ask_refund(form: Form, who: Character) -> Command:
    state, start, form.title = form.state, advances.learn(WHO(who.name), advances.REFUND(True)), f"Refund · {who.name}"
    refunds = {
        **{skill.name: start.but(advances.LEARNT(skill.name)) for skill in who.skills if skill.advances},
        **{talent.name: start.but(advances.TALENT(talent.name)) for talent in Sheet.of(who).talents},
        **{name: start.but(advances.RAISED(name)) for name in characteristics.in_order(who)},
    }
    if not refunds:
        raise Refusal(f"{who.name} has nothing to refund")
    question = Question("+refund", "take back", "the latest advance or point", [Option(name) for name in refunds])
    question.preview = lambda name: log_preview(state, answered(form, refunds[name], [advances.COST]))
    question.extras = [detour(state, advances.COST.but(help="the XP to return, if not what it cost"), start)]
    if form.answers.get(question.key) not in refunds:
        form.answers.pop(question.key, None)
    return answered(form, refunds[form.ask(question)], [advances.COST])


def _ask_lesson(form: Form, opening: Command) -> Command:
    who = spender(form, opening, "Spend XP")
    state, lessons, start = form.state, _lessons(who, player=form.player), advances.learn(WHO(who.name))
    talent = Option("+talent", "A talent or psychic power", f"{advances.TALENT_PRICE} XP")
    minor = Option("+minor", "A minor psychic power", f"{advances.MINOR_POWER_PRICE} XP")
    to_name = {talent.value: start, minor.value: start.but(advances.MINOR(True))}
    optional, xp = [] if form.player else [advances.BY, advances.COST], Sheet.of(who).xp
    talent.blocked, minor.blocked = (
        form.player and price > xp for price in (advances.TALENT_PRICE, advances.MINOR_POWER_PRICE)
    )

    def command_for(answer: str) -> Command:
        lesson = lessons[answer][1] if answer in lessons else given(start, advances.LEARNT, answer)
        by = given(start, advances.BY, form.answers.get(advances.BY.key, "")) if advances.RAISED in lesson else start
        return given(lesson.plus(by), advances.COST, form.answers.get(advances.COST.key, ""))

    def preview(answer: str) -> list[str]:
        return [] if answer in (*to_name, REFUND.value, "") else list(log_preview(state, command_for(answer)))

    options = [*(option for option, _ in lessons.values()), talent, minor, *([] if form.player else [REFUND])]
    options.sort(key=lambda it: (it.blocked, it.value in names.SKILL_NAMES and not find(who.skills, it.value)))
    question = Question("+lesson", "on", "a skill, a specialisation or a characteristic", options, preview=preview)
    question.parse, question.extras = advances.LEARNT.parse, [detour(state, field, start) for field in optional]
    question.label, question.blank = ("improve", None) if form.player else ("on", "done")
    if not (answer := form.ask(question)):
        return opening
    if answer == REFUND.value and not form.player:
        return _ask_refund(form, who)
    if form.player and answer in lessons and advances.RAISED in (raising := lessons[answer][1]):
        points = question_for(state, advances.BY.but(label="points", help="how many to raise it by"), raising)
        points.preview = lambda text: log_preview(state, given(raising, advances.BY, text))
        form.ask(points)
    if answer in to_name:
        priced = given(to_name[answer], advances.COST, form.answers.get(advances.COST.key, ""))
        naming = question_for(state, advances.TALENT.but(help="its name", required=True), priced)
        naming.preview = lambda text: log_preview(state, given(priced, advances.TALENT, text))
        return given(priced, advances.TALENT, form.ask(naming))
    return command_for(answer)


def _label(_: State, lesson: Command) -> str:
    if advances.RAISED in lesson:
        return f"Raise {lesson[advances.RAISED]} by {lesson[advances.BY]}"
    if advances.TALENT in lesson:
        return f"Learn {'the minor power ' if lesson.get(advances.MINOR) else ''}{lesson[advances.TALENT]}"
    return f"Advance {lesson[advances.LEARNT]}"


def _reserve(state: State, lesson: Command) -> State:
    """Set aside a lesson's XP. A skill whose number the GM has still to enter costs what any first advance does."""
    try:
        return suppose(state, lesson).state
    except MissingSkill:
        entered = characters.skill(WHO(lesson[WHO]), advances.LEARNT(lesson[advances.LEARNT]), characters.TOTAL(1))
        left = suppose(suppose(state, entered).state, lesson).state
        sheets.character(left, lesson[WHO]).skills = sheets.character(state.copy(), lesson[WHO]).skills  # still unknown
        return left


LEARN = Action(
    start=advances.learn(),
    title="Advance",
    about="Spend XP on a skill, a characteristic or a talent. It takes no slot.",
    ask=_ask_lesson,
    stays_open=True,
    unavailable=lambda _, who: f"{who.name} has no XP to spend" if who and not Sheet.of(who).xp else None,
    label=_label,
    reserve=_reserve,
)
PARTS = (LEARN, Action(start=advances.talent(), menu=CHARACTER, several=True))
