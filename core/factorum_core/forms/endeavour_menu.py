"""Choosing and filling in an endeavour. The GM and a seat share this, each on their own copy of the state."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from factorum_core.common.declare import KIND, LATE, TEMPLATE, WAIVE, declare, template_values
from factorum_core.engine.commands import Command
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import active_templates, kind_named, kind_of, kinds, rulebook
from factorum_core.forms import sketches
from factorum_core.forms.fill import Preview, fill
from factorum_core.forms.form import Form, Option
from factorum_core.model.categories import ITEMS, SKILLS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Phase, State
from factorum_core.model.text import listing
from factorum_core.views import endeavours

CHOICE = "+kind"
PLAYERS_LABEL = "choose"  # a seat's menu holds more than endeavours


class Start(Struct, frozen=True):
    """One line of the menu, and the declaration that it begins."""

    value: str
    title: str
    kind: Kind
    command: Command


def _starts(state: State, who: Character | None, wanted: Callable[[Kind], bool]) -> list[Start]:
    def begun(kind: Kind) -> Command:
        late = state.phase is Phase.MISSION and not kind.in_missions
        return declare(KIND(kind.key), WHO(who.name if who and kind.scope != "group" else None), LATE(late or None))

    def is_offered(kind: Kind) -> bool:
        can_be_late = kind.rules.has_late and kind.scope == "individual"
        return wanted(kind) and (state.phase is not Phase.MISSION or kind.in_missions or can_be_late)

    offered = list(filter(is_offered, kinds(state)))
    found = [Start(kind.key, kind.title, kind, begun(kind)) for kind in offered]
    for kind in offered:
        found += [Start(title, title, kind, begun(kind).but(filled)) for title, filled in kind.variants.items()]
    for template in active_templates(state):
        if is_offered(kind := kind_named(state, template.kind)):
            command = begun(kind).plus(template_values(state, template))
            found.append(Start(f"template {template.id}", f"{template.name} (kept)", kind, command))
    return found


def _standing(form: Form, command: Command) -> tuple[str, bool]:
    """A declaration's odds with its likeliest answers, or why it is unavailable; and whether it is unavailable."""
    state = form.state
    try:
        sketch = sketches.sketch(state, command)
    except Refusal as refusal:
        return str(refusal), True
    e, kind = sketch.endeavour, kind_of(sketch.endeavour)
    for field in kind.fields:
        absent = field.category in (SKILLS, ITEMS) and e.get(field) == sketches.PLACEHOLDER
        if absent and sketch.lacking == list(kind.needs(state, e)):
            return f"no {field.key} is on the sheet yet; name one", False
    if sketch.lacking:
        return f"needs {listing(sketch.lacking)}{'' if form.player else ' (can be overruled)'}", True
    odds = endeavours.outlook(sketch.state, e) if sketch.realistic else []
    plain = [*(["the whole party"] if kind.scope == "group" else []), *([] if e.rolls else ["no roll"])]
    return " · ".join([*sketch.guesses, *(odds or plain)]), False


def choose(
    form: Form,
    who: Character | None,
    wanted: Callable[[Kind], bool],
    first: Sequence[Option] = (),
    last: Sequence[Option] = (),
) -> Start | str:
    """Ask for an endeavour, or for the value of one of `first` or `last`. Odds are worked out only to be shown."""
    starts = {start.value: start for start in _starts(form.state, who, wanted)}
    answer = form.answers.get(CHOICE, "")
    if answer in starts or any(option.value == answer for option in (*first, *last)):
        return starts.get(answer, answer)
    options = []
    for start in starts.values():
        note, blocked = _standing(form, start.command)
        options.append(Option(start.value, start.title, note, start.kind.rule, blocked))
    if not options:
        raise Refusal("no endeavour here is for the whole party; put the cursor on a character")
    form.answers.pop(CHOICE, None)
    if form.player:
        return form.choose(CHOICE, PLAYERS_LABEL, sorted([*first, *options, *last], key=lambda option: option.blocked))
    return form.choose(CHOICE, "endeavour", [*first, *sorted(options, key=lambda option: option.blocked), *last])


def heading(state: State, verb: str, who: Character | None) -> str:
    if who is None:
        return f"{verb} for the party"
    late = ", catching up" if state.phase is Phase.MISSION and rulebook(state).lead.rules.has_late else ""
    return " · ".join(filter(None, [f"{verb} for {who.name}{late}", rulebook(state).lead.rules.allowance(state, who)]))


def preview(state: State, partial: Command) -> Sequence[str]:
    return prospects(sketches.sketch(state, partial))


def prospects(sketch: sketches.Sketch) -> Sequence[str]:
    """A sketched endeavour's odds, and whatever it lacks."""
    if not sketch.realistic:
        return []
    lacking = [f"This needs {listing(sketch.lacking)}."] if sketch.lacking else []
    return [*endeavours.forecast(sketch.state, sketch.endeavour), *lacking]


def fill_in(form: Form, start: Start, confirm: str, preview: Preview = preview) -> Command:
    form.title = f"{start.title if form.player else start.kind.title} · {start.command.get(WHO, 'the party')}"
    left_out: Fields = (WHO, LATE, TEMPLATE, WAIVE)
    return fill(form, start.command, preview=preview, leave_out=left_out, context=[start.kind.rule], confirm=confirm)
