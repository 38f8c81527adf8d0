"""A proposal in a format 1 inbox. Its character is found by name, among those that the campaign had in format 1."""

import shlex

from factorum_saves.migrations.plain import Json

NOW_THE_GMS = {
    "background": (
        "days=",
        "months=",
        "profit=",
        "achievement=",
        "gear=",
        "assists=",
        "ago=",
        "quality=good",
        "quality=best",
    ),
    "commission": ("missions=",),
    "craft": ("needed=", "materials="),
    "freeform": ("difficulty=",),
    "medicae": ("cost=",),
}
"""By kind of endeavour, how each word begins that a player can no longer give. A template could bring any of them."""


def _word(word: str) -> str:
    key, equals, value = word.partition("=")
    return f"{key}={shlex.quote(value)}" if equals else shlex.quote(word)


def proposal(old: Json, old_names: dict[str, str]) -> Json:
    line = old["line"]
    words = shlex.split(line)
    withheld = NOW_THE_GMS.get(words[1], ()) if len(words) > 1 else ()
    if asked := [word for word in words if word.startswith(withheld)]:
        line = " ".join(_word(word) for word in words if word not in asked)
    answer = old.get("told") or old.get("answer", "")
    kept = {key: old[key] for key in ("who", "label", "status", "downtime", "key")}
    character = next((who for name, who in old_names.items() if name.casefold() == old["who"].casefold()), "")
    return {"proposed": {"character": character, "line": line}, "asked": " ".join(asked), "answer": answer} | kept
