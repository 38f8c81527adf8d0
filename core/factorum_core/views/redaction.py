"""Copies of a campaign with its secrets left out. They stay inside core, where views and odds are built from them.

Everything is copied by allow-list, so a new field is secret until it is marked `Public` where it is declared.
A copy is only for reading: it may share the records that hold no secret.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from functools import cache
from inspect import get_annotations
from typing import Any, TypeVar, cast, get_args, get_origin

from msgspec import Struct, structs

from factorum_core.engine.game import Stored
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import Rulebook, active_projects, rulebook
from factorum_core.model.log import Entry
from factorum_core.model.records import PUBLIC, Holder
from factorum_core.model.state import State
from factorum_core.model.wording import Clause

T = TypeVar("T", bound=Struct)

LONG_LIST = 20  # from here on it pays to ask whether a list needs copying at all


@cache
def _public_fields(record_type: type[Struct]) -> dict[str, Any]:
    """The type of each field that is marked `Public`, by its name."""
    declared = ChainMap(*(get_annotations(base, eval_str=True) for base in record_type.__mro__))
    return {name: hint.__origin__ for name, hint in declared.items() if PUBLIC in getattr(hint, "__metadata__", ())}


@cache
def _has_no_secret(item_type: Any) -> bool:
    """Whether every field of a type is public, and every field of the records within it."""
    if get_origin(item_type) is list:
        return _has_no_secret(*get_args(item_type))
    if fields := getattr(item_type, "__struct_fields__", None):
        public = _public_fields(item_type)
        return all(name in public and _has_no_secret(public[name]) for name in fields)
    return item_type in (str, int, bool)


def _public_record(record: T, book: Rulebook) -> T:
    fields = {name: _public_value(getattr(record, name), book) for name in _public_fields(type(record))}
    copy = type(record)(**fields)
    holder: Any = record
    for stored in book.parts(Stored) if hasattr(holder, "data") else ():
        if isinstance(holder, stored.holder) and stored.record.key in holder.data:
            _public_record(stored.record.of(holder), book).put_on(cast(Holder, copy))
    return copy


def _public_value(value: Any, book: Rulebook) -> Any:
    if value is None or isinstance(value, str | int | Clause):  # a clause holds only what its entry tells
        return value
    if isinstance(value, Struct):
        return _public_record(value, book)
    if isinstance(value, list):
        if len(value) >= LONG_LIST and _has_no_secret(cast(type, type(value[0]))):
            return value.copy()
        return [_public_value(item, book) for item in value]
    return {key: _public_value(item, book) for key, item in value.items()}


def _without_misfortunes(state: State) -> State:
    seen = _public_record(structs.replace(state, projects=active_projects(state)), rulebook(state))
    for hooks in rulebook(state).parts(Hooks):
        hooks.redact(seen, state)
    return seen


def for_players(state: State) -> State:
    seen = _without_misfortunes(state)
    for misfortune in state.misfortunes:
        if not misfortune.hidden:
            seen.misfortunes.append(shown := _public_record(misfortune, rulebook(state)))
            if misfortune.open:
                shown.limit, shown.every, shown.elapsed = misfortune.limit, misfortune.every, misfortune.elapsed
    return seen


def open_entries(state: State, log: Iterable[Entry]) -> Iterator[Entry]:
    return (_public_record(entry, rulebook(state)) for entry in log if not entry.secret)


def veiled(state: State) -> State:
    """The copy that the GM sees with players watching: theirs, plus shown misfortunes' clocks and whatever waits."""
    seen = _without_misfortunes(state)
    seen.days_left, seen.templates, seen.made = state.days_left, state.templates, state.made
    seen.misfortunes = [misfortune for misfortune in state.misfortunes if not misfortune.hidden]
    for hooks in rulebook(state).parts(Hooks):
        hooks.veil(seen, state)
    return seen
