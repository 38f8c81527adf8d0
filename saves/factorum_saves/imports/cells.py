"""Figures, answers and lists, as people type them into a cell."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal

from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted
from factorum_saves.imports.grids import UNCALCULATED
from factorum_saves.imports.headings import simplify, words
from factorum_saves.names import clean

NOTHING = ("", "-", "--", "–", "—", "n/a", "none")
ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])|Err:\d+")
YES = ("yes", "y", "true", "1", "1.0", "x", "✓", "✔", "☑", "✅")
NO = ("no", "n", "false", "0", "0.0", "✗", "✘", "☐", "❌")
STATUS = {
    "present": words("present, active, alive"),
    "absent": words("absent, away, inactive, retired"),
    "dead": words("dead, deceased, KIA"),
}
WITH_UNIT = re.compile(r"([+-]?)[₷$£€]? ?([0-9](?:.*[0-9])?) ?(?:[%₷$£€]|([^\W\d_]+))?")
GROUPED = re.compile(r"[1-9][0-9]{0,2}([, '’.])[0-9]{3}(?:\1[0-9]{3})*(?P<fraction>(?!\1)[.,][0-9]+)?")
PLAIN = re.compile(r"[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]{1,2})?")
LONGEST_NUMBER = 60


def is_empty(text: str) -> bool:
    return clean(text).casefold() in NOTHING


def check(text: str) -> None:
    """Refuse a cell whose formula gave no value."""
    if text == UNCALCULATED:
        raise Refusal("its formula has no saved result; open the workbook in a spreadsheet program and save it again")
    if ERROR.fullmatch(text):
        raise Refusal(f"it holds the spreadsheet error {text}")


def number(text: str, is_unit: Callable[[str], bool], *, points_group: bool) -> Decimal:
    """The number in a cell. `points_group` is for a file from a country that writes 1.450 for 1,450."""
    typed = unicodedata.normalize("NFKC", clean(text)).replace("−", "-")
    match = WITH_UNIT.fullmatch(typed) if len(typed) <= LONGEST_NUMBER else None
    digits = match[2] if match and (match[3] is None or is_unit(match[3])) else ""
    if grouped := GROUPED.fullmatch(digits):
        if grouped[1] == "." and not (points_group or grouped["fraction"] or digits.count(".") > 1):
            raise Refusal(f"{quoted(text)} could be thousands or a fraction; write it without the point")
        digits = digits.replace(grouped[1], "")
    if match is None or not PLAIN.fullmatch(digits):
        raise Refusal(f"{quoted(text)} is not a number; correct it, or leave the cell empty")
    return Decimal(match[1] + digits.replace(",", "."))


def whole(number: Decimal) -> int:
    if number != int(number):
        raise Refusal(f"{number} is not a whole number")
    return int(number)


def flag(text: str) -> bool:
    answer = clean(text).casefold().removesuffix("\ufe0f")
    if answer not in YES + NO:
        raise Refusal(f"{quoted(text)} is neither yes nor no")
    return answer in YES


def status(text: str) -> str:
    for meaning, among in STATUS.items():
        if simplify(text) in among:
            return meaning
    raise Refusal(f"{quoted(text)} is not a status; write present, absent or dead")


def names(text: str, whole: Iterable[str] = ()) -> list[str]:
    """The names in a cell, split at commas, semicolons and line breaks, but not within brackets or a `whole` name."""
    known = (rf"\s*{re.escape(name)} *(?=[,;\r\n]|$)" for name in sorted(whole, key=len, reverse=True))
    pattern = "|".join([*known, r"(?:\([^()]*\)|[^,;\r\n])+"])
    return [name.strip() for name in re.findall(pattern, text, re.IGNORECASE) if name.strip()]
