"""Bytes to text, for every file that a user hands in."""

import math
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing, quoted

UNICODE = {"utf_8": "UTF-8", "utf_16": "UTF-16"}
ENCODINGS = UNICODE | {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}  # in order of preference
CYRILLIC = "À-ÿ¨¸²³¯¿ªº"  # the letters of Windows-1251, as Windows-1252 shows them
# What text looks like in the wrong encoding. The library's own ranking needs prose, and garbles a list of names.
GARBLED = re.compile(
    r"\0.\0.\0"  # UTF-16 with no byte order mark
    rf"|(?<![A-Za-z{CYRILLIC}])[{CYRILLIC}]{{2,}}(?![A-Za-z{CYRILLIC}])|[À-ÿ]{{4}}"  # Èâàí, for Иван
    r"|[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]"  # Zoл, for Zoë
    r"|[£¥¯][a-z]{2}|[a-z]{2}[£³¹¾¿ŠŽŒ]|[a-z][‚‡ˆ‰][a-z]|[ÂÃ][¡-¿]|â€"  # £ukasz, SolŽne, ZoÃ«
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False  # nothing in a file tells one code page from another for certain


def decode(data: bytes) -> str:
    return decoded(data).text


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in the first usual encoding that fits. `encoding` is for a file that is not UTF-8 or UTF-16."""
    fits = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    texts = {name: str(fit) for fit in fits for name in fit.could_be_from_charset}
    for name, label in ENCODINGS.items():
        if name in UNICODE and name in texts and "\0" not in texts[name][:2]:
            return Decoded(texts[name], label)
        if name in texts and not encoding and not GARBLED.search(texts[name]):
            return Decoded(texts[name], label, guessed=True)
    if not encoding:
        raise UnknownEncoding(f"this is not text in {listing(ENCODINGS.values(), 'or')}; save it as UTF-8")
    try:
        return Decoded(data.decode(encoding), encoding)
    except ValueError:
        raise Refusal(f"this is not text in {quoted(encoding)}") from None


def check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise Refusal(f"unknown encoding {quoted(name)}; try one such as windows-1250 or shift-jis") from None


class UnknownEncoding(Refusal):
    """The bytes are not text in any of the usual encodings."""
