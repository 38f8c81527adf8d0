"""A format 2 record of a sheet, which was JSON text and named only its latest hand-over."""

import json

from factorum_saves.migrations.plain import Json

HANDED = 7  # the place, in a figure, of its values at each hand-over


def _base(old: Json) -> Json:
    new = {key: value for key, value in old.items() if key != "hand_over"}
    if figures := old.get("figures"):
        new["figures"] = [[*it, old.get("hand_over", "")] if any(it[HANDED:]) else it for it in figures]
    return new


def records(old: dict[str, str]) -> Json:
    return {owner: {source: _base(base) for source, base in json.loads(text).items()} for owner, text in old.items()}
