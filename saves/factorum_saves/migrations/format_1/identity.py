"""Giving each thing an id, and following it from one state to the next."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from factorum_saves.migrations.plain import Json, patched

SHARED = ("characters", "factions", "experts", "projects", "assets", "debts", "misfortunes", "templates")
OWNED = ("skills", "contacts", "items", "injuries", "augmetics")

Place = tuple[str, str]
"""The key of a list of things, and the id of the character who has it, if one does."""


def make_id(*parts: object) -> str:
    """The prefix keeps it apart from every id that play gives out."""
    return hashlib.sha256("/".join(map(str, ("format-1", *parts))).encode()).hexdigest()[:12]


def name_of(thing: Any) -> str:
    return thing if isinstance(thing, str) else str(thing.get("name", ""))


def _first_name(thing: Any) -> str:
    """For a character, the name before any rename, on which older backups agree."""
    return name_of(thing) if isinstance(thing, str) else str((thing.get("former_names") or [name_of(thing)])[0])


def _label(thing: Any) -> tuple[str, str]:
    """What a thing is known by: projects of different kinds can share a name."""
    is_project = isinstance(thing, dict) and "needed" in thing
    return name_of(thing), thing["kind"] if is_project else ""


class Listing:
    """One list of things, with their ids."""

    def __init__(self, things: list[Any], ids: list[str]) -> None:
        self.things, self.ids = things, ids

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return zip(self.ids, self.things, strict=True)

    @cached_property
    def by_name(self) -> dict[str, str]:
        return dict(zip(map(name_of, self.things), self.ids, strict=True))

    def matching(self, name: str) -> list[str]:
        """The ids of the things that format 1 would find by this name, in order."""
        return [thing_id for thing_id, thing in self if name_of(thing).casefold() == name.casefold()]

    def find(self, name: str) -> str:
        return next(iter(self.matching(name)), "")


NOTHING = Listing([], [])


class Moment(NamedTuple):
    """A format 1 state, with the ids of all that it holds."""

    state: Json
    listings: dict[Place, Listing]

    def listing(self, key: str, owner: str = "") -> Listing:
        return self.listings.get((key, owner if key in OWNED else ""), NOTHING)


def _follow(known: Listing, things: list[Any], verbs: set[str]) -> list[str]:
    """The id that each of `things` has in a neighbouring state, or "" for one that is not there."""
    same_length = len(things) == len(known.ids)
    if same_length and (verbs == {"rename"} or list(map(_label, things)) == list(map(_label, known.things))):
        return known.ids
    unclaimed = defaultdict[tuple[str, str], list[tuple[str, Any]]](list)
    for thing_id, thing in known:
        unclaimed[_label(thing)].append((thing_id, thing))
    ids = [""] * len(things)
    for exactly in (True, False):  # of several with one name, those that are unchanged pair off first
        for at, thing in enumerate(things):
            namesakes = [] if ids[at] else unclaimed[_label(thing)]
            if found := next((each for each in namesakes if not exactly or each[1] == thing), None):
                namesakes.remove(found)
                ids[at] = found[0]
    if "rename" in verbs:
        renamed = iter([each for each in known.ids if each not in ids])
        ids = [each or next(renamed, "") for each in ids]
    return ids


class Tracker:
    """Gives ids to the present state from that state alone, and carries them through the steps on either side."""

    def __init__(self) -> None:
        self._given: set[str] = set()
        self._made: dict[tuple[int, Place], dict[str, str]] = {}  # by step: each id that it brought, and its name
        self.favours: dict[int, str] = {}  # the debt that each commission left on delivery, by its number
        self.debtors: dict[str, Json] = {}  # who owes each of those
        self.entered: dict[str, int] = {}  # the step that brought each debt
        self.declared: dict[int, int] = {}  # and each endeavour, by its number

    def start(self, state: Json) -> Moment:
        return self._moment(state, Moment({}, {}), set(), None)

    def back(self, after: Moment, step: Json) -> Moment:
        before = self._cross(after, step, backwards=True)
        self._note(step, before, after)
        return before

    def forth(self, before: Moment, step: Json) -> Moment:
        after = self._cross(before, step, backwards=False)
        self._note(step, before, after)
        return after

    def _cross(self, known: Moment, step: Json, *, backwards: bool) -> Moment:
        state = patched(known.state, step.get("patch", []), backwards=backwards)
        verbs = {line.partition(" ")[0] for line in step["lines"]}
        return self._moment(state, known, verbs, None if backwards else step["number"])

    def _moment(self, state: Json, known: Moment, verbs: set[str], number: int | None) -> Moment:
        moment = Moment(state, {})

        def identify(holder: Json, place: Place) -> None:
            things, before = holder.get(place[0]), known.listings.get(place, NOTHING)
            if things is before.things:
                moment.listings[place] = before
            elif things:
                ids = _follow(before, things, verbs)
                if not all(ids):
                    made = {} if number is None else self._made.get((number, place), {})
                    self._fill(ids, things, place, made)
                moment.listings[place] = Listing(things, ids)

        for key in SHARED:
            identify(state, (key, ""))
        for owner, who in moment.listing("characters"):
            for key in OWNED:
                identify(who, (key, owner))
        return moment

    def _fill(self, ids: list[str], things: list[Any], place: Place, made: dict[str, str]) -> None:
        """`made` is what another version of the same step made, before or after an amendment."""
        for exactly in (True, False):
            for at, thing in enumerate(things):
                again = (each for each, name in made.items() if not exactly or name == name_of(thing))
                ids[at] = ids[at] or next((each for each in again if each not in ids), "")
        for at, thing in enumerate(things):
            if not ids[at]:
                candidates = (make_id(*place, _first_name(thing), nth) for nth in count())
                ids[at] = next(each for each in candidates if each not in self._given)
                self._given.add(ids[at])

    def _note(self, step: Json, before: Moment, after: Moment) -> None:
        for number in range(before.state.get("next_id", 1), after.state.get("next_id", 1)):
            self.declared.setdefault(number, step["number"])
        for place, listing in after.listings.items():
            earlier = before.listings.get(place, NOTHING)
            if listing.ids is not earlier.ids:
                known = set(earlier.ids)
                made = {thing_id: name_of(thing) for thing_id, thing in listing if thing_id not in known}
                self._made.setdefault((step["number"], place), made)
                if place[0] == "debts":
                    self.entered = dict.fromkeys(made, int(step["number"])) | self.entered
                    self._note_favours(made.copy(), before, after)

    def _note_favours(self, debts: dict[str, str], before: Moment, after: Moment) -> None:
        running = {e["id"] for e in after.state.get("endeavours", [])}
        for e in before.state.get("endeavours", []):
            owed = next((each for each, name in debts.items() if name == favour_of(e)), None)
            if owed and e["id"] not in running:
                del debts[owed]
                who = e["members"][0]
                self.favours.setdefault(e["id"], owed)
                self.debtors.setdefault(owed, {"name": who, "id": before.listing("characters").find(who)})


def favour_of(endeavour: Json) -> str | None:
    return endeavour.get("values", {}).get("favour") if endeavour["kind"] == "commission" else None
