"""A format 2 head. Its undo patches are paths into format 2, so each past state is rebuilt and compared again."""

import msgspec

from factorum_saves.history.patches import difference
from factorum_saves.migrations.format_2.log import entry
from factorum_saves.migrations.format_2.state import state
from factorum_saves.migrations.format_2.steps import settled_acceptance, step
from factorum_saves.migrations.plain import Json, patched

ORDERED = frozenset({"values", "fields", "typed_dice"})


def _after(before: Json, old_step: Json) -> Json:
    return patched(before, old_step.get("patch", []), backwards=False)


def _last_step(old: Json, line: list[Json]) -> tuple[Json, list[Json]]:
    """The last step of a line of states. With it comes the other version of that line, if the step is an amendment."""
    before, after = line[-2:]
    new = step(old, before, after) | {"patch": msgspec.to_builtins(difference(state(before), state(after), ORDERED))}
    if replaced := old.get("replaced"):
        line = line[: -1 - len(replaced)]
        for old_step in replaced:
            line.append(_after(line[-1], old_step))
        new["replaced"] = _done(replaced, line)
        line.append(line[-1])
    return new, line


def _done(steps: list[Json], line: list[Json]) -> list[Json]:
    """The steps that lead through the last states of a line."""
    first = len(line) - 1 - len(steps)
    return [_last_step(old, line[: place + 2])[0] for place, old in enumerate(steps, first)]


def _undone(steps: list[Json], line: list[Json]) -> list[Json]:
    """The pile that can be redone at the end of a line."""
    converted = []
    for old in reversed(steps):
        new, line = _last_step(old, [*line, _after(line[-1], old)])
        converted.append(new)
    return converted[::-1]


def head(old: Json) -> Json:
    history = old["history"]
    line = [history["state"]]
    for old_step in reversed(history.get("done", [])):
        line.insert(0, patched(line[0], old_step.get("patch", [])[::-1], backwards=True))
    receipts = history.get("settled_receipts", {})
    converted = {
        "settled_acceptances": {key: settled_acceptance(receipt) for key, receipt in receipts.items()},
        "state": state(history["state"]),
        "settled": list(map(entry, history.get("settled", []))),
        "done": _done(history.get("done", []), line),
        "undone": _undone(history.get("undone", []), line),
    }
    return old | {"history": history | converted}
