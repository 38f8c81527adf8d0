"""What a proposal would lead to, whichever verb it has. A seat and the GM both judge one by this."""

from collections.abc import Sequence
from contextlib import suppress

from factorum_core.common.declare import HELPERS, ID, KIND, declare
from factorum_core.common.proposals import player_fields
from factorum_core.common.time import EDGE, mission
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kind_named, kind_of, rulebook
from factorum_core.forms import endeavour_menu, sketches
from factorum_core.forms.seats.requests import Request
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import listing


def requests(state: State) -> list[Request]:
    return [each for game in rulebook(state).games for each in game.forms.requests]


def request_for(state: State, command: Command) -> Request | None:
    """None for an endeavour."""
    return next((each for each in requests(state) if each.verb is command.verb), None)


def title(state: State, command: Command) -> str:
    """A proposal's name in a list, whether or not it could be done just now."""
    if request := request_for(state, command):
        return request.label(state, command)
    kind, members = kind_named(state, command[KIND]), [sheets.owner(state, command) or state.characters[0]]
    e = Endeavour(0, kind.key, kind.rules.game, [who.id for who in members], values=dict(command.values))
    e.rolls = bool(kind.roll_fields)
    with suppress(Refusal):
        kind.prepare(state, e)
    return kind.label(state, e)


def foresee(state: State, command: Command) -> Sequence[str]:
    request = request_for(state, command)
    return request.foresee(state, command) if request else endeavour_menu.foresee(state, command)


def changeable(state: State, command: Command) -> list[AnyField]:
    """The player's terms, which they or the GM can alter."""
    if command.verb is not declare:
        fixed = (WHO.key, ID.key)
        return [field for field in player_fields(state, command) if field.key not in fixed and field in command]
    kind = kind_named(state, command[KIND])
    return [*(each for each in kind.fields if not each.gm_only), *([HELPERS] if kind.takes_helpers else [])]


def reserve(state: State, command: Command) -> State:
    """What is left for later proposals. A player may ask the GM to overrule a prerequisite, but not their allowance."""
    if request := request_for(state, command):
        return request.reserve(state, command)
    sketch = sketches.sketch(state, command)
    e = sketch.endeavour
    if spent := list(kind_of(e).rules.needs(state, e)):
        raise Refusal(f"it needs {listing(spent)}, counting what already waits")
    e.stage = Stage.UNDERWAY if e.stage is Stage.DUE else e.stage  # a late one that is due would bar the next
    return sketch.state


def next_downtime(state: State) -> State:
    """As it would begin if the mission ended now."""
    draft = state.copy()
    draft.endeavours = [e for e in draft.endeavours if not e.late]
    return suppose(draft, mission(EDGE("end"))).state
