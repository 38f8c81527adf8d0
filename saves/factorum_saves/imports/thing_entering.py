"""Running what the merges of an import's tables decided, and saying what that did."""

import re
from collections.abc import Callable, Iterable, Sequence

from factorum_core.common.merging.changes import shown
from factorum_core.engine.apply import apply, highest_face
from factorum_core.engine.commands import Command
from factorum_core.model.errors import MissingField, Refusal
from factorum_core.model.fields import Argument
from factorum_core.model.log import Entry
from factorum_core.model.text import count, listing
from factorum_saves.imports.thing_merge import Change, ThingMerge, alike


class Entering:
    """Enters one table's changes. No message about a secret table holds a name or a figure."""

    def __init__(self, merge: ThingMerge, do: Callable[[Command], list[Entry]]) -> None:
        self.merge, self.table, self.state, self.do = merge, merge.table, merge.state, do
        self.noun = self.table.names.partition(",")[0]
        self.lines: list[str] = []  # for the preview
        self.public = 0  # how many things changed in a way that players are told of
        self._before, self._done = self.state.copy(), list[Command]()

    def enter(self, change: Change, *, counted: bool) -> None:
        """Run one row's commands. With `counted`, the import's total already includes the row."""
        thing, word = change.thing, self.merge.headings.word
        was = {key: self.merge.read(thing, key) for key in change.row.values} if thing else {}
        if thing and all(alike(value, was[key]) for key, value in change.values.items()):
            return
        name = thing.name if thing and word else change.row.name
        given = [Argument(*pair) for pair in change.values.items()]
        kept = [field(was.get(field.key)) for field in self.table.kept]
        command = self.table.verb(*([word(name)] if word else []), *kept, *given)
        if counted:
            command = command.but(*self.table.counted(self.state, thing, command), *given)
        try:
            commands = list(self.table.commands(self.state, thing, command))
            entries = [entry for each in commands for entry in self.do(each)]
        except Refusal as refusal:
            raise self._refusal(change, command, refusal) from None
        self._done += commands
        self.public += any(not entry.secret for entry in entries)
        details = []
        for key, value in (change.values | command.values).items():
            if not (word and key == word.key) and not alike(value, was.get(key)):
                part = self.merge.part(key)
                old = "" if was.get(key) is None else f"{shown(part, was[key])} → "
                details.append(f"{part.title} {old}{shown(part, value)}")
        status = "updated" if thing else "new" if commands else "not entered"
        self.lines.append(": ".join(filter(None, [name and f"{name} ({status})", ", ".join(details)])))

    def _refusal(self, change: Change, command: Command, refusal: Refusal) -> Refusal:
        """The rules' refusal of a row, at the empty cell that it needs or else the cell without which it would do."""
        for done in self._done:
            apply(self._before, done, highest_face)
        headings = self.merge.headings
        why, missing = str(refusal), refusal.key if isinstance(refusal, MissingField) else None
        if missing and missing not in change.things.columns:
            why += f"; add a column headed {headings.title(missing)}"
        spoilers = (key for key in reversed(change.values) if self._fits(change, command.but(Argument(key, None))))
        column = change.things.columns.get(missing or next(spoilers, ""))
        if self.table.hidden:
            name = change.thing.name if change.thing else change.row.name
            why = re.sub(r"\d[\d,]*", "…", re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", f"this {self.noun}", why))
        return Refusal(": ".join(filter(None, [change.file, ", ".join(filter(None, [change.row.place, column])), why])))

    def _fits(self, change: Change, command: Command) -> bool:
        state = self._before.copy()
        try:
            for each in self.table.commands(state, change.thing, command):
                apply(state, each, highest_face)
        except Refusal:
            return False
        return True

    def account(self) -> list[str]:
        seen = "" if self.table.hidden or not self.merge.headings.word else f": players will see these {self.noun}s"
        unlisted = self.merge.unlisted()
        kept = [f"Kept, though no longer listed: {listing(unlisted)}"] if unlisted else []
        heading = self.table.title + (seen if self.lines else ": no change")
        return [heading, *(f"  {line}" for line in (*self.lines, *kept))] if self.lines or self.merge.listed else []

    def summary(self) -> str:
        """What changed, as far as players may know."""
        if not self.public:
            return ""
        return count(self.public, self.noun) if self.merge.headings.word else f"the {self.table.key}'s figures"


def enter(merges: Sequence[ThingMerge], do: Callable[[Command], list[Entry]]) -> Iterable[Entering]:
    """Enter each table's changes, leaving any total until last.

    The total already counts the files' new things and, if it has changed, every change.
    """
    totals = [(merge, merge.table.total.key) for merge in merges if merge.table.total]
    given = any(key in row.values for merge, key in totals for _, row in merge.listed.values())
    changed = any(key in change.values for merge, key in totals for change in merge.changes.values())
    for merge in sorted(merges, key=lambda merge: merge.table.total is not None):
        entering = Entering(merge, do)
        for change in merge.changes.values():
            entering.enter(change, counted=changed or (given and not change.thing))
        yield entering
