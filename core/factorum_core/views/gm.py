"""What the GM sees: everything, or everything that can safely be read over a shoulder."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views import document as shared
from factorum_core.views.players import public_state


def veiled(state: State) -> State:
    """The players' view, plus the clocks of shown misfortunes and the fact that a report waits."""
    seen = public_state(structs.replace(state, misfortunes=[]))  # they may be hundreds, and are shown whole
    seen.days_left, seen.templates = state.days_left, state.templates
    seen.misfortunes = [each for each in state.misfortunes if not each.hidden]
    for shown, true in zip(seen.endeavours, state.endeavours, strict=True):
        shown.stage = true.stage
        if shown.order and true.order:
            shown.order.held = true.order.held
    return seen


def document(state: State, log: Iterable[Entry]) -> dict[str, Any]:
    """The JSON of `show --gm`: the players' shape, with the secrets added."""
    entries = list(log)
    whole = shared.shape(state, entries)
    whole["patron"] |= {"influence": state.patron.influence, "betrayal_discovered": state.patron.betrayal_discovered}
    for shown, e in zip(whole["endeavours"], state.endeavours, strict=True):
        if e.order and e.order.sealed:
            shown |= {"sealed": structs.asdict(e.order.sealed), "held": e.order.held}
    for shown, misfortune in zip(whole["misfortunes"], state.misfortunes, strict=True):
        shown["hidden"] = misfortune.hidden
    for shown, entry in zip(whole["log"], entries, strict=True):
        shown |= {"secret": entry.secret, "number": entry.number}
    return whole
