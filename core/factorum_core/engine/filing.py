"""Moving long-finished things from the state into the log, so that a command costs the same in any year.

Only what players can see is filed, and only as time passes, so filing tells them nothing.
"""

from collections.abc import Iterable

from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import kept_parts, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model import categories
from factorum_core.model.categories import AnyCategory, Category, T
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.state import State


def in_order_of_finishing(state: State, category: Category[T], things: Iterable[T]) -> list[T]:
    """Things in the order in which they finished, with any that are not yet noted last."""
    places = {thing_id: place for place, thing_id in enumerate(state.finished.get(category.key, ()))}
    return sorted(things, key=lambda thing: places.get(thing.id, len(places)))


def note_finished(state: State, category: AnyCategory) -> list[Id]:
    """Bring a category's order of finishing up to date, and return it."""
    finished = filter(category.can_be_filed, category.held(state))
    ids = [thing.id for thing in in_order_of_finishing(state, category, finished)]
    if ids or category.key in state.finished:
        state.finished[category.key] = ids
    return ids


def file_finished(turn: Turn) -> None:
    """File all but the latest of each category. One that an endeavour still refers to waits for it."""
    state = turn.state
    in_use = {thing_id for e in state.endeavours for ids in e.ids.values() for thing_id in ids}
    for category in rulebook(state).categories.values():
        leaving = set(note_finished(state, category)[: -categories.FINISHED_KEPT]) - in_use
        for thing in [thing for thing in category.held(state) if thing.id in leaving]:
            for hooks in kept_parts(state, Hooks):
                hooks.filing(turn, thing)
            turn.file(category, thing)
            state.finished[category.key].remove(thing.id)


def with_filed(state: State, log: Iterable[Entry]) -> State:
    """A copy of the state to read, with all that this log has filed back in it."""
    whole, played = state.copy(), rulebook(state).categories
    for filed in reversed([entry.filed for entry in log if entry.filed]):
        for key, category in rulebook(filed).categories.items():
            if key in played and category.shared:
                category.held(whole)[:0] = category.held(filed)
    return whole
