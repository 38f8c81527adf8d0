"""Filling in any command from its field declarations."""

from collections.abc import Callable, Collection, Sequence

from factorum_core.engine import apply as engine
from factorum_core.engine import offers
from factorum_core.engine.commands import Command, command
from factorum_core.forms.form import CONFIRM, Form, Option, Question
from factorum_core.language import syntax as language
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.fields import AnyField, Choice, Dice, Die, Flag, Name, Names, Number, Ref
from factorum_core.model.state import Filled, State
from factorum_core.model.text import spelling
from factorum_core.sheets import is_specialisation
from factorum_core.verbs import VERBS
from factorum_core.verbs.characters import TOTAL

ONE_OF_A_NAME = (Ref.CHARACTER, Ref.SKILL, Ref.CONTACT, Ref.MISFORTUNE, Ref.EXPERT)
Preview = Callable[[State, Command], Sequence[str]]
MUST_EXIST = ("id", "who", "endeavour", "template", "hirelings", "misfortune")  # a new name makes no sense for these


def given(base: Command, field: AnyField, text: str) -> Command:
    """The command with one more answer; an empty one leaves the field out."""
    values = {key: value for key, value in base.values.items() if key != field.key}
    return Command(base.verb, values=values | ({field.key: field.parse(text)} if text else {}))


def label(field: AnyField) -> str:
    return field.key.replace("_", " ")


def question_for(state: State, field: AnyField, so_far: Filled, key: str = "", *, new: bool = False) -> Question:
    """`new` is for the name of something that is being added, where the names in use would only get in the way."""
    options = [] if new else [Option(each.value, note=each.note) for each in offers.for_field(state, field, so_far)]
    closed = isinstance(field, Choice | Flag) or (field.key in MUST_EXIST and bool(field.ref or field.offers))
    if closed and not options and field.required:
        raise Refusal(f"there is nothing to choose for {field.help}")

    def unused(text: str) -> object:
        """Under a name in use, "new" would quietly overwrite what is there."""
        name = field.parse(text)
        if field.ref and spelling((each.value for each in offers.known(state, field.ref, owner)), name):
            raise Refusal(f"that {field.ref} is already entered; e edits it")
        return name

    owner, unique = offers.owner(state, so_far), new and field.ref in ONE_OF_A_NAME
    default = None if field.default in (None, []) else field.show(field.default)
    words, _, left_out = field.help.partition("; left out, ")
    blank = left_out or ("the program rolls" if isinstance(field, Die | Dice) else default or "none")
    return Question(
        key or field.key,
        label(field),
        words,
        options,
        default,
        parse=None if closed else unused if unique else field.parse,
        blank=None if field.required or field.insist else blank,
        initial=field.show(so_far[field]) if field in so_far and not closed else "",
        numeric=isinstance(field, Number) and not closed,
        several=isinstance(field, Names),
        masked=field.secret and isinstance(field, Die),
    )


def detour(state: State, field: AnyField, so_far: Filled, key: str = "") -> Option:
    """An optional field as a choice in a list, showing its value if it has one."""
    value = (
        ""
        if field not in so_far
        else "(set) "
        if field.secret and isinstance(field, Die)
        else f"{field.show(so_far[field])} · "
    )
    question = question_for(state, field, so_far, key)
    if isinstance(field, Flag):  # whoever turns to a flag wants it the other way
        question.default = field.show(not so_far[field])
    elif field in so_far:
        question.default = field.show(so_far[field])
    return Option(field.key, label(field), value + field.help, detour=question)


def answered(form: Form, base: Command, fields: Sequence[AnyField], scope: str = "") -> Command:
    for field in fields:
        if scope + field.key in form.answers:
            base = given(base, field, form.answers[scope + field.key])
    return base


def foretell(state: State, whole: Command) -> Sequence[str]:
    """What a command would write in the open log. Nothing, while a field or a die is still to come."""
    needed = (field for field in VERBS[whole.verb].fields(state, whole) if field.required or field.insist)
    if any(field not in whole and field.asked(state, whole) for field in needed):
        return []
    outcome = engine.suppose(state, whole)
    rolled = outcome.line != language.spell(whole)
    return [] if rolled else [entry.text for entry in outcome.entries if not entry.secret]


def fill(
    form: Form,
    base: Command,
    *,
    preview: Preview = foretell,
    leave_out: Collection[str] = (),
    new: bool = False,
    scope: str = "",
    context: Sequence[str] = (),
    confirm: str = "",
) -> Command:
    """Ask for each field that the command lacks and a prompt should ask. The others are one key away.

    With `confirm`, a command that needed no question is still shown and waits for Enter.
    """
    verb, state, whole = VERBS[base.verb], form.state, base
    whole = answered(form, whole, verb.words, scope)
    fields = [field for field in verb.fields(state, whole) if field.key not in leave_out]
    whole = answered(form, whole, fields, scope)

    def extras(but: AnyField | None) -> list[Option]:
        others = (field for field in fields if field is not but and not field.required and field not in verb.words)
        others = (field for field in others if field in base or not field.asked(state, whole))
        return [detour(state, field, whole, scope + field.key) for field in others]

    latest = next(reversed(form.answers), None)
    if any(isinstance(field, Number) and scope + field.key == latest for field in fields):
        preview(state, whole)  # a figure that cannot work is refused where it is typed, not some fields later
    for field in fields:
        if field not in whole and scope + field.key not in form.answers and field.asked(state, whole):
            fresh = new and verb.words[-1:] == (field,) and isinstance(field, Name) and field.ref is not Ref.FACTION
            question = question_for(state, field, whole, scope + field.key, new=fresh)
            question.extras, question.context = extras(field), context
            question.preview = lambda text, field=field: preview(state, given(whole, field, text))
            form.ask(question)
    asked = any(scope + field.key in form.answers and field.asked(state, whole) for field in fields)
    if confirm and not asked:
        form.confirm(confirm, [*context, *preview(state, whole)], extras(None), scope + CONFIRM)
    return whole


def _learn(form: Form, who: str, skill: str) -> Command:
    """The number for a specialisation may be the plain skill's, and is then kept as that."""
    total = TOTAL.but(key=skill, help="the number on the sheet, asked only once")
    notes = (
        {skill: "", skill.partition(" (")[0]: "the plain skill: no such specialisation"}
        if is_specialisation(skill)
        else {}
    )

    def either(typed: str) -> list[Option]:
        return [Option(f"{typed} {name}", f"{name} {typed}", note) for name, note in notes.items() if typed.isdecimal()]

    question = question_for(form.state, total, Filled(), f"{who}/{skill}")
    question.label, question.context, question.suggest = skill, [f"{who} has no {skill} on record."], either
    question.parse = lambda answer: total.parse(answer.partition(" ")[0])
    number, _, name = form.ask(question).partition(" ")
    return command("skill", who=who, skill=name if name in notes else skill, total=total.parse(number))


def learn_skills(form: Form, attempt: Callable[[], object]) -> None:
    """Ask for each skill that a test finds missing from a sheet, and remember it."""
    while True:
        try:
            attempt()
        except MissingSkill as missing:
            form.add(_learn(form, missing.who, missing.skill))
        else:
            return
