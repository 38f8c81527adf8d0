"""A format 2 log entry, whether it is in a step, settled, or in a closed file. Its sentence is never parsed."""

import zlib

from factorum_saves.migrations.format_2.state import state
from factorum_saves.migrations.plain import Json

WORDINGS = ("brief", "heading", "former_name", "news")


def _what(old: Json) -> list[object] | None:
    """The words that were kept beside the sentence, as a clause."""
    if news := old.get("news"):
        word, good, detail = news
        return ["old-good-news" if good else "old-bad-news", {"word": word, "old_detail": detail}]
    if former_name := old.get("former_name"):
        return ["renamed", {"old": former_name, "thing": {"name": old["who"][0], "id": old["ids"][0]}}]
    if old.get("brief") is not None:
        return ["old-brief", {"brief": old["brief"]} | ({"mission": old["heading"]} if old.get("heading") else {})]
    return ["old-roll", {"title": old["heading"]}] if old.get("heading") else None


def entry(old: Json) -> Json:
    """A public entry's id is the checksum by which format 2's recap knew it."""
    new = {key: value for key, value in old.items() if key not in WORDINGS}
    if what := _what(old):
        new["what"] = what
    if not old.get("secret"):
        new["id"] = str(zlib.crc32(f"{old['downtime']}/{old['day']}/{old['text']}".encode()))
    return new | {"filed": state(old["filed"])} if old.get("filed") else new
