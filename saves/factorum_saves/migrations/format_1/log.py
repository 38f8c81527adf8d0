"""Format 1's log entries, given the ids of the characters and misfortunes that they name."""

import re
from collections.abc import MutableMapping

from factorum_saves.migrations.format_1.dice import judged
from factorum_saves.migrations.format_1.identity import make_id
from factorum_saves.migrations.plain import Json

Ids = MutableMapping[str, str]
"""By name."""

BEFORE_MISFORTUNE = ("", "Misfortune strikes: ", "The clock of ", "By the GM's ruling, ", "The misfortune ")
AFTER_MISFORTUNE = re.compile(r"(?=, at | worsens to | has run its | now stands at | comes to light | is )")
RENAMED, REMOVED = " is now called ", " is struck from the record"
ACQUISITION = re.compile(r"(The dynasty (?:secures|fails to secure) .+), of \w+ quality: ")


def no_ids() -> dict[str, dict[str, str]]:
    return {"characters": {}, "misfortunes": {}}


def _misfortune_in(text: str, misfortunes: Ids) -> str | None:
    """The longest known name that stands where format 1's sentences put one."""
    starts = [len(opening) for opening in BEFORE_MISFORTUNE if text.startswith(opening)]
    names = (text[start : end.start()] for start in starts for end in AFTER_MISFORTUNE.finditer(text))
    return max((name for name in names if name in misfortunes), key=len, default=None)


def _rescued_in(report: str, misfortunes: Ids) -> str | None:
    """Only the report of a rescue that succeeded names its misfortune."""
    before, ended, _ = report.rpartition(" is ended, leaving ")
    return max((name for name in misfortunes if before.endswith(f" {name}")), key=len, default=None) if ended else None


def _is_about_misfortune(old: Json) -> bool:
    if old["topic"] == "sheet":
        return "who" not in old and old["text"].startswith("The misfortune ")
    return bool(old["topic"] == "misfortune")


def _renaming(text: str, misfortunes: Ids) -> tuple[str, str] | None:
    """The names before and after, if this tells of a misfortune's rename."""
    was, told, now = text.removeprefix("The misfortune ").partition(RENAMED)
    known = [name for name in (now, now.removesuffix(".")) if name in misfortunes]
    return (was, known[0]) if told and known else None


def _brief(old: Json) -> str | None:
    """How a recap tells an entry, where its topic alone would mislead."""
    if old["topic"] == "roll" and (acquisition := ACQUISITION.match(old["text"])):
        return f"{acquisition[1]}."
    if old["topic"] == "money" and old["text"].startswith("The dynasty's ledgers stand at "):
        return ""
    return None


def _former_name(old: Json) -> str:
    """The name before, if this tells of a character's rename."""
    text, who = old["text"], old.get("who", ())
    if old["topic"] != "sheet" or not who or text.startswith(f"{who[0]}'s "):
        return ""
    return str(text.rpartition(RENAMED + who[0])[0])


def _heading(old: Json) -> str:
    """What several dice were rolled for."""
    tests = old.get("tests", ())
    if old["topic"] != "roll" or len(tests) < 2:
        return ""
    heading, found, _ = old["text"].partition(f": {tests[0]['who']} ")
    return heading if found else ""


def entry(old: Json, characters: Ids, misfortunes: Ids) -> Json:
    """`characters` and `misfortunes` are the ids of those who had each name at the time."""

    def character(name: str) -> str:
        return characters.get(name) or make_id("unknown", name)

    new = old.copy()
    ids = list(map(character, old.get("who", ())))
    if _is_about_misfortune(old):
        renaming = _renaming(old["text"], misfortunes) if old["topic"] == "sheet" else None
        if name := renaming[1] if renaming else _misfortune_in(old["text"], misfortunes):
            ids.append(misfortunes[name])
    elif old["topic"] == "report" and (name := _rescued_in(old["text"], misfortunes)):
        ids.append(misfortunes[name])
    if ids:
        new["ids"] = ids
    if (brief := _brief(old)) is not None:
        new["brief"] = brief
    if former_name := _former_name(old):
        new["former_name"] = former_name
    if heading := _heading(old):
        new["heading"] = heading
    if "tests" in old:
        new["tests"] = [judged(test, characters.get(test["who"], "")) for test in old["tests"]]
    balances = [["purse", value, character(name), name] for name, value in new.pop("purses", {}).items()]
    if (profit := new.pop("profit", None)) is not None:
        balances.append(["profit", profit, "", ""])
    if balances:
        new["balances"] = balances
    return new


def entries(old: list[Json], characters: Ids, misfortunes: Ids) -> list[Json]:
    """A stretch of the log. The ids are given as of its end, and are wound back in place to its start."""
    upgraded = []
    for each in reversed(old):
        text, who, about_misfortune = each["text"], each.get("who", ()), _is_about_misfortune(each)
        on_a_sheet = each["topic"] == "sheet"
        if on_a_sheet and REMOVED in text:
            name = text.rpartition(REMOVED)[0]
            if about_misfortune:
                misfortunes[name.removeprefix("The misfortune ")] = make_id("removed", name, each.get("number"))
            elif name in who:
                characters[name] = make_id("removed", name, each.get("number"))
        upgraded.append(entry(each, characters, misfortunes))
        if on_a_sheet and RENAMED in text:
            if about_misfortune and (renaming := _renaming(text, misfortunes)):
                misfortunes[renaming[0]] = misfortunes.pop(renaming[1])
            elif (former_name := _former_name(each)) and who[0] in characters:
                characters[former_name] = characters.pop(who[0])
    return upgraded[::-1]
