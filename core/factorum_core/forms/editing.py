"""Editing, renaming and removing what is under the cursor. The GM is always right."""

from collections.abc import Sequence
from functools import partial

from factorum_core.common import rename
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, worded
from factorum_core.forms import editables
from factorum_core.forms.editables import Editable
from factorum_core.forms.fill import ask_what_follows, field_label, fill, log_preview, overruled, question_for
from factorum_core.forms.form import Flow, Form, Option, Result
from factorum_core.forms.hooks import commit_and_offer, prompt_hooks
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Flag, Number
from factorum_core.model.records import Value
from factorum_core.model.state import State
from factorum_core.views.types import Cursor

RENAME, REMOVE = "+rename", "+remove"


def _under(form: Form, cursor: Cursor) -> list[Editable]:
    state = form.state
    if cursor.character:
        found = list(editables.of_character(state, sheets.character_by_id(state, cursor.character)))
    else:
        found = editables.shared(state)
    for hooks in reversed(prompt_hooks(state)):  # each puts its own before those so far
        found = hooks.editables(state, cursor, found, veiled=form.veiled)
    if pointed_at := cursor.project or cursor.thing:
        found = [editable for editable in found if editable.key.endswith(f"/{pointed_at}")]
    return found


def _choose(form: Form, found: Sequence[Editable], cursor: Cursor) -> Editable:
    pointed_at = cursor.project or cursor.thing
    if not found:
        raise Refusal("that is no longer there" if pointed_at else "there is nothing here yet; n adds something")
    if pointed_at:
        return found[0]
    return form.pick(
        "thing", "what", [(Option(editable.key, editable.label, editable.note), editable) for editable in found]
    )


def _is_veiled(form: Form, field: AnyField) -> bool:
    return field.secret and form.veiled


def shown(form: Form, field: AnyField, now: Value | None) -> str:
    """A field's present value in words. A veiled one reads as veiled, never as its default."""
    if _is_veiled(form, field):
        return "veiled"
    return "none" if now is None else field.show(now) or "none"


def new_value(form: Form, field: AnyField, base: Command, now: Value | None) -> Command:
    """Ask for one field's new value, showing the present one."""
    now = None if _is_veiled(form, field) else now
    question = question_for(form.state, field.but(required=False), base, f"value/{field.key}")
    question.context = [f"Now: {shown(form, field, now)}"] if now is not None or _is_veiled(form, field) else []
    question.blank = "none" if question.several else None
    question.default = None if now is None else field.show(not now if isinstance(field, Flag) else now)
    if now is not None and question.parse and not isinstance(field, Number):
        question.initial, question.options = field.show(now), []
    question.preview = lambda text: log_preview(form.state, base.but(field(field.parse(text))))
    changed = base.but(field(field.parse(form.ask(question))))
    return overruled(form, ask_what_follows(form, changed, base.but(field(now))))


def _removal(thing: Editable) -> Command | None:
    return rename.remove().plus(thing.place) if thing.place else thing.clear


def _remove(form: Form, thing: Editable) -> Result:
    removal = _removal(thing)
    assert removal
    form.confirm("removes it; u brings it back", log_preview(form.state, removal) or [thing.label])
    return form.commit(removal)


def _settle(form: Form, command: Command) -> Result:
    unasked = [field for field in fields_of(form.state, command) if not field.asked(form.state, command)]
    return form.commit(fill(form, command, leave_out=unasked, confirm="settles it"))


def edit(form: Form, thing: Editable, more: Sequence[tuple[Option, Flow]] = (), key: str = "field") -> Result:
    """Ask what to change of a thing, and change it. `more` are further things that can be done to it."""
    state, now, form.title = form.state, dict(thing.now), f"Edit · {thing.label}"

    def changing(field: AnyField, base: Command, value: Value | None) -> Flow:
        return lambda form: commit_and_offer(form, new_value(form, field, base, value))

    choices: list[tuple[Option, Flow]] = []
    if thing.settle:
        choices.append((thing.settle[0], partial(_settle, command=thing.settle[1])))
    for field in fields_of(state, thing.edit) if thing.edit else ():
        if thing.edit and field.key in now:
            value = now[field.key]
            current = [] if value is None and not _is_veiled(form, field) else [shown(form, field, value)]
            note = " · ".join([*current, worded(state, field.full_help)])
            choices.append((Option(field.key, field_label(state, field), note), changing(field, thing.edit, value)))
    if thing.place:
        renaming = rename.rename().plus(thing.place)
        choices.append((Option(RENAME, "rename"), changing(rename.TO, renaming, renaming[rename.NAME])))
    elif thing.edit and thing.renamed_by_edit:
        name = thing.edit.verb.words[0]
        choices.append((Option(RENAME, "rename"), changing(name, thing.edit, thing.edit[name])))
    if _removal(thing):
        choices.append((Option(REMOVE, "remove"), lambda form: _remove(form, thing)))
    choices += more
    return (choices[0][1] if len(choices) == 1 else form.pick(key, "change", choices))(form)


def edit_here(_: State, cursor: Cursor) -> Flow:
    def flow(form: Form) -> Result:
        form.title = "Edit"
        return edit(form, _choose(form, _under(form, cursor), cursor))

    return flow


def remove_here(_: State, cursor: Cursor) -> Flow:
    """Remove something from the cursor's row. The sheet's owner comes last, where a hasty Enter does not land."""

    def flow(form: Form) -> Result:
        form.title = "Remove"
        removable = [editable for editable in _under(form, cursor) if _removal(editable)]
        removable.sort(key=lambda editable: editable.key.startswith(f"{CHARACTERS.key}/"))
        return _remove(form, _choose(form, removable, cursor))

    return flow
