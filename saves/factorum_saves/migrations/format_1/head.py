"""A format 1 head. Its undo patches are paths into format 1, so each past state is rebuilt and compared again."""

from collections import ChainMap

import msgspec

from factorum_saves.history.patches import difference
from factorum_saves.migrations.format_1 import log
from factorum_saves.migrations.format_1.identity import Moment, Tracker
from factorum_saves.migrations.format_1.state import Conversion
from factorum_saves.migrations.plain import Json, carried, record

ORDERED = frozenset({"values", "fields", "typed_dice"})
NAMED_IN_THE_LOG = ("characters", "misfortunes")


class Steps:
    """Converts steps. A `line` is the moments that a run of steps passes through: one more than there are steps."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.crossings: list[tuple[Json, Moment, Moment]] = []  # each new step, with the moments on either side

    def done(self, steps: list[Json], line: list[Moment]) -> list[Json]:
        """The last steps of a line."""
        first = len(line) - 1 - len(steps)
        return [self._step(step, line[: place + 2])[0] for place, step in enumerate(steps, first)]

    def undone(self, steps: list[Json], line: list[Moment]) -> list[Json]:
        """The pile that can be redone at the end of a line."""
        converted = []
        for step in reversed(steps):
            new, line = self._step(step, [*line, self.tracker.forth(line[-1], step)])
            converted.append(new)
        return converted[::-1]

    def _step(self, old: Json, line: list[Moment]) -> tuple[Json, list[Moment]]:
        """The last step of a line. With it comes the other version of that line, if the step is an amendment."""
        before, after = line[-2:]
        ids = [ChainMap(after.listing(key).by_name, before.listing(key).by_name) for key in NAMED_IN_THE_LOG]
        entries = [log.entry(each, *ids) for each in old["entries"]]
        new = {"number": old["number"], "lines": old["lines"], "entries": entries} | carried(old, "by summary")
        new["old_rules"] = True
        self.crossings.append((new, before, after))
        if replaced := old.get("replaced"):
            line = line[: -1 - len(replaced)]
            for step in replaced:
                line.append(self.tracker.forth(line[-1], step))
            new["replaced"] = self.done(replaced, line)
            line.append(line[-1])
        return new, line

    def add_patches(self) -> None:
        last: tuple[Moment, Json] | None = None  # one step's end is usually the next one's start
        for step, before, after in self.crossings:
            was = last[1] if last and last[0] is before else Conversion(before, self.tracker).state()
            last = after, Conversion(after, self.tracker).state()
            step["patch"] = msgspec.to_builtins(difference(was, last[1], ORDERED))


def _names(moment: Moment) -> dict[str, str]:
    """Whom each name stood for at a seat: the character who has it, or else the first who once had it."""
    people = list(moment.listing("characters"))
    found: dict[str, tuple[str, str]] = {}
    present = [(who["name"], each) for each, who in people]
    for name, each in present + [(name, each) for each, who in people for name in who.get("former_names", [])]:
        found.setdefault(name.casefold(), (name, each))
    return dict(found.values())


def head(old: Json) -> Json:
    history, tracker = old["history"], Tracker()
    line = [tracker.start(history["state"])]
    for step in reversed(history.get("done", [])):
        line.insert(0, tracker.back(line[0], step))
    steps = Steps(tracker)
    done, undone = steps.done(history.get("done", []), line), steps.undone(history.get("undone", []), line)
    steps.add_patches()
    ids = {key: dict(line[0].listing(key).by_name) for key in NAMED_IN_THE_LOG}
    settled = log.entries(history.get("settled", []), **ids)
    receipts = {key: record(changed=how == "changed") for key, how in old.get("receipts", {}).items()}
    return {
        "history": {
            "state": Conversion(line[-1], tracker).state(),
            "settled": settled,
            "done": done,
            "undone": undone,
            **carried(history, "next_number fixed"),
            "settled_receipts": receipts,
            "old_names": _names(line[-1]),
        },
        "closed": old.get("closed", []),
        "old_log": ids if old.get("closed") else {},
    }
