"""Choosing and filling in an endeavour. The dashboard and a seat share this, each on its own view of the state."""

from collections.abc import Collection, Sequence

from factorum_core import sheets
from factorum_core.endeavours import kind_named, kind_of, kinds, whispers
from factorum_core.endeavours.kind import Kind
from factorum_core.engine.commands import Command, command
from factorum_core.forms.filling import fill
from factorum_core.forms.form import Form, Option
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import WHO, Ref
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, listing
from factorum_core.verbs.declaring import KIND
from factorum_core.views import facts, sketches

SLANDER = "whispers slander"


def begun(kind: Kind, who: Character | None) -> Command:
    base = command("declare", endeavour=kind.key)
    if who and kind.scope != "group":
        base[WHO] = who.name
    return base


def option(state: State, value: str, label: str, base: Command, about: str) -> Option:
    """An endeavour with its likeliest answers' odds, or the reason why it is unavailable."""
    try:
        sketch = sketches.sketch(state, base)
    except Refusal as refusal:
        return Option(value, label, str(refusal), about, blocked=True)
    e = sketch.endeavour
    for field in kind_of(e).fields:
        absent = field.ref in (Ref.SKILL, Ref.ITEM) and e.get(field) == sketches.PLACEHOLDER
        if absent and sketch.lacking == list(kind_of(e).needs(state, e)):
            return Option(value, label, f"no {field.key} is on the sheet yet; name one", about)
    if sketch.lacking:
        return Option(value, label, f"needs {listing(sketch.lacking)} (can be overruled)", about, blocked=True)
    odds = facts.outlook(sketch.state, e) if sketch.realistic else []
    group = ["the whole party"] if kind_of(e).scope == "group" else []
    return Option(
        value, label, " · ".join([*sketch.guesses, *(odds or [*group, *(["no roll"] if not e.rolls else [])])]), about
    )


def starts(state: State, who: Character | None, scopes: Collection[str]) -> dict[str, tuple[str, Command]]:
    """Each choice's title, and the declaration that it begins."""
    found = {kind.key: (kind.title, begun(kind, who)) for kind in kinds(state) if kind.scope in scopes}
    if "group" in scopes:
        found[SLANDER] = ("Slander the Patron", command("declare", endeavour=whispers.Whispers.key, aim="slander"))
    for template in state.templates:
        if (kind := kind_named(state, template.kind)).scope in scopes:
            base = begun(kind, who)
            found[f"template {template.name}"] = (
                f"{template.name} (kept)",
                Command("declare", values=base.values | template.values),
            )
    return found


def menu(state: State, choices: dict[str, tuple[str, Command]]) -> list[Option]:
    options = [
        option(state, value, title, base, kind_named(state, base[KIND]).rule)
        for value, (title, base) in choices.items()
    ]
    return sorted(options, key=lambda each: each.blocked)


def heading(state: State, verb: str, who: Character | None) -> str:
    return (
        f"{verb} for {who.name} · {count(sheets.slots_left(state, who), 'slot')} left"
        if who
        else f"{verb} for the party"
    )


def foresee(state: State, partial: Command) -> Sequence[str]:
    sketch = sketches.sketch(state, partial)
    lacking = [f"This needs {listing(sketch.lacking)}."] if sketch.lacking and sketch.realistic else []
    return [*facts.forecast(sketch.state, sketch.endeavour), *lacking] if sketch.realistic else []


def fill_in(form: Form, base: Command, leave_out: Collection[str], confirm: str = "declares it") -> Command:
    kind = kind_named(form.state, base[KIND])
    form.title = f"{kind.title} · {base.get(WHO, 'the party')}"
    return fill(
        form, base, preview=foresee, leave_out=("who", "template", *leave_out), context=[kind.rule], confirm=confirm
    )
