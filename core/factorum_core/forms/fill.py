"""Filling in any command from its field declarations."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from factorum_core.common import characters
from factorum_core.common.declare import KIND, WAIVE, declare
from factorum_core.common.proposals import player_fields
from factorum_core.engine import offers, sheets
from factorum_core.engine.apply import open_texts, suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, kind_named, worded
from factorum_core.forms.form import CONFIRM, Form, Option, Question
from factorum_core.language.parsing import check_quoting
from factorum_core.model.categories import FACTIONS, base_skill, is_specialisation
from factorum_core.model.errors import MissingSkill, Refusal, Unmet
from factorum_core.model.fields import AnyField, Dice, Die, Flag, Name, Names, Number, Offer
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.state import State
from factorum_core.model.text import fold, listing, quoted, same

Preview = Callable[[State, Command], Sequence[str]]


def given(base: Command, field: AnyField, text: str) -> Command:
    """The command with one more answer; an empty one leaves the field out."""
    return base.but(field(field.parse(text) if text else None))


def field_label(state: State, field: AnyField) -> str:
    """What a prompt calls a field."""
    if field.label:
        return field.label if isinstance(field.label, str) else field.label(state)
    if field.category and field.category.key == field.key and field.category.title:
        return field.category.title
    return field.key.replace("_", " ")


def _options(field: AnyField, offered: list[Offer]) -> list[Option]:
    return [
        Option(
            field.show([offer.value]) if isinstance(field, Names) else offer.value,
            offer.value,
            offer.note,
            unlikely=offer.unlikely,
        )
        for offer in offered
    ]


def _check_unused(state: State, field: AnyField, name: str, so_far: Filled) -> None:
    """Refuse a new thing's name if it is in use, since the command would quietly edit the old thing."""
    category = field.category
    if category and not category.may_repeat and category.find(state, name, sheets.owner(state, so_far)):
        raise Refusal(f"that {category.title or category.key} is already entered; e edits it")


def _make_searching(question: Question, search: Callable[[str], Sequence[Offer]]) -> None:
    """Have a question offer what a search finds, after its own options, and then the text itself as a new name."""
    own = question.options

    def suggest(text: str) -> list[Option]:
        found = [option for option in own if fold(text) in fold(option.label)]
        found += [Option(offer.value, note=offer.note) for offer in search(text) if offer.value not in own_values]
        found.sort(key=lambda option: not same(option.label, text))
        if not text:
            return [Option("", f"({question.blank})"), *found] if question.blank and found else found
        return [*found, Option(text, quoted(text), "new")] if found and not same(found[0].label, text) else found

    own_values = {option.value for option in own}
    question.options, question.suggest = [option for option in suggest("") if option.value], suggest


def question_for(state: State, field: AnyField, so_far: Filled, key: str = "", *, new: bool = False) -> Question:
    """The question that asks for a field. With `new` it names something being added, so names in use are refused."""
    options = _options(field, (offers.suggested if new else offers.for_field)(state, field, so_far))
    if new and options and field.category and not field.category.may_repeat:
        # Without these, a name in use that is typed in full would pick a longer one that starts with it.
        in_use = field.category.offers(state, sheets.owner(state, so_far))
        options += [Option(offer.value, note="already entered", unlikely=True) for offer in in_use]
    words = worded(state, field.help)
    if field.closed and not new and not options and field.required:
        raise Refusal(f"there is nothing to choose for {words}")

    def parse(text: str) -> object:
        value = field.but(key=field_label(state, field)).parse(text)  # a refusal calls it what the prompt does
        if isinstance(so_far, Command):
            check_quoting(text, fields_of(state, so_far))
        if new:
            _check_unused(state, field, value, so_far)
        return value

    closed = field.closed and not new
    default = None if field.default in (None, []) else field.show(field.default)
    blank = worded(state, field.left_out) or (
        "the program rolls" if isinstance(field, Die | Dice) else default or "none"
    )
    question = Question(
        key or field.key,
        field_label(state, field),
        words,
        options,
        default,
        parse=None if closed else parse,
        blank=None if field.required or field.insist else blank,
        initial=field.show(so_far[field]) if field in so_far and not closed else "",
        numeric=isinstance(field, Number) and not closed,
        several=isinstance(field, Names),
        masked=field.secret and isinstance(field, Number),
    )
    if field.search:
        _make_searching(question, partial(field.search, state))
    return question


def detour(state: State, field: AnyField, so_far: Filled, key: str = "") -> Option:
    """An optional field as a choice in a list, showing its value if it has one."""
    question, value = question_for(state, field, so_far, key), ""
    if field in so_far:
        value = "(set) " if question.masked else f"{field.show(so_far[field])} · "
        question.default = field.show(so_far[field])
    if isinstance(field, Flag):  # whoever turns to a flag wants it the other way
        question.default = field.show(not so_far.get(field, bool(field.default)))
    return Option(field.key, field_label(state, field), value + worded(state, field.full_help), detour=question)


def answered(form: Form, base: Command, fields: Sequence[AnyField], scope: str = "") -> Command:
    for field in fields:
        if scope + field.key in form.answers:
            base = given(base, field, form.answers[scope + field.key])
    return base


def log_preview(state: State, whole: Command) -> Sequence[str]:
    """What a command would write in the open log. Nothing, while a field, a die or a secret could still change that."""
    needed = (field for field in fields_of(state, whole) if field.required or field.insist)
    if whole.verb.reveals or any(field not in whole and field.asked(state, whole) for field in needed):
        return []
    try:
        outcome = suppose(state, whole)
    except Unmet as unmet:
        return [f"This needs {listing(unmet.needs)}."]
    except MissingSkill as missing:
        return [missing.notice]
    return open_texts(outcome.entries) if outcome.command == whole else []


def no_preview(state: State, command: Command) -> Sequence[str]:
    return []


def fill(
    form: Form,
    base: Command,
    *,
    preview: Preview = log_preview,
    leave_out: Collection[AnyField] = (),
    also: Collection[AnyField] = (),
    new: bool = False,
    scope: str = "",
    context: Sequence[str] = (),
    confirm: str = "",
    until_blank: bool = False,
) -> Command:
    """Ask for each field that the command lacks and a prompt should ask. The others are one key away.

    `also` holds optional fields that are asked for all the same.

    With `confirm`, a command that needed no question is still shown and waits for Enter. With `until_blank`, no name
    for a new thing means that there are no more, and `base` comes back as it is.
    """
    words, state, left_out = base.verb.words, form.state, [field.key for field in leave_out]
    if until_blank and form.answers.get(scope + words[-1].key) == "":
        return base
    whole = answered(form, base, words, scope)
    fields = [field for field in fields_of(state, whole) if field.key not in left_out]
    if form.player:
        allowed = {field.key: field for field in player_fields(state, whole)}
        fields = [allowed[field.key] for field in fields if field.key in allowed and field.key != WHO.key]
    wanted = {field.key: field.but(ask=True) for field in also}
    fields = [wanted.get(field.key, field) for field in fields]
    whole = answered(form, whole, fields, scope)

    rivals = kind_named(state, whole[KIND]).rivals if form.player and whole.verb is declare else ()

    def extras(but: AnyField | None) -> list[Option]:
        others = (field for field in fields if field is not but and not field.required and field not in words)
        others = (field for field in others if field in base or not field.asked(state, whole))
        settled = {*whole.values, *([but.key] if but else [])}
        ousted = {other.key for one, other in rivals if one.key in settled}
        return [detour(state, field, whole, scope + field.key) for field in others if field.key not in ousted]

    def previewing(field: AnyField) -> Callable[[str], Sequence[str]]:
        return lambda text: preview(state, given(whole, field, text))

    subject = words[-1] if new and words and isinstance(words[-1], Name) and not words[-1].closed else None
    subject = None if subject is None or subject.category is FACTIONS else subject
    if subject and subject in whole and subject not in base:  # someone else may have taken the name meanwhile
        _check_unused(state, subject, whole[subject], whole)
    latest = next(reversed(form.answers), None)
    if any(isinstance(field, Number) and scope + field.key == latest for field in fields):
        preview(state, whole)  # a figure that cannot work is refused where it is typed, not some fields later
    for field in fields:
        if field not in whole and scope + field.key not in form.answers and field.asked(state, whole):
            question = question_for(state, field, whole, scope + field.key, new=field is subject)
            question.extras, question.context, question.preview = extras(field), context, previewing(field)
            question.blank = "done" if until_blank and field is words[-1] else question.blank
            form.ask(question)
    asked = any(scope + field.key in form.answers and field.asked(state, whole) for field in fields)
    if confirm and not asked:
        form.confirm(confirm, [*context, *preview(state, whole)], extras(None), scope + CONFIRM)
    return whole


def ask_what_follows(form: Form, changed: Command, before: Command) -> Command:
    """Ask for any field that a change to a command has made worth asking for."""
    fields = fields_of(form.state, changed)
    follows = [field for field in fields if field.asked(form.state, changed) and not field.asked(form.state, before)]
    return fill(form, changed, leave_out=[field for field in fields if field not in follows]) if follows else changed


def overruled(form: Form, command: Command) -> Command:
    """The command, once the GM has agreed to waive whatever it lacks."""
    try:
        suppose(form.state, command)
    except Unmet as unmet:
        form.confirm("overrules, and the log says so", [f"This needs {listing(unmet.needs)}."], key="+overrule")
        return command.but(WAIVE(True))
    return command


def _ask_for_skill(form: Form, who: str, skill: str) -> Command:
    """Ask for a missing skill total. For a specialisation, the number may be given as the plain skill instead."""
    total = characters.TOTAL.but(key=skill, help="the number on the sheet, asked only once")
    plain = base_skill(skill)
    notes = {skill: "", plain: "the plain skill: no such specialisation"} if is_specialisation(skill) else {}

    def either(typed: str) -> list[Option]:
        return [Option(f"{typed} {name}", f"{name} {typed}", note) for name, note in notes.items() if typed.isdecimal()]

    question = question_for(form.state, total, Filled(), f"{who}/{skill}")
    question.label, question.context, question.suggest = skill, [f"{who} has no {skill} on record."], either
    question.parse = lambda answer: total.parse(answer.partition(" ")[0])
    number, _, name = form.ask(question).partition(" ")
    return characters.skill(WHO(who), SKILL(name if name in notes else skill), characters.TOTAL(total.parse(number)))


def learn_skills(form: Form, attempt: Callable[[], object]) -> None:
    """Ask for each skill that a test finds missing from a sheet, and remember it."""
    while True:
        try:
            attempt()
        except MissingSkill as missing:
            form.add(_ask_for_skill(form, missing.who, missing.skill))
        else:
            return
