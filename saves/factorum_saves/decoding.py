"""Bytes to text, for every file that a user hands in."""

import math
from typing import NamedTuple

from charset_normalizer import from_bytes

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing, quoted

UNICODE = {"utf_8": "UTF-8", "utf_16": "UTF-16"}
CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}  # each one added makes the others' guesses worse


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool  # nothing in a file tells one code page from another for certain


class UnknownEncoding(Refusal):
    """The bytes are not text in any encoding that was tried."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Read UTF-8, UTF-16 or, failing those, `encoding` or the likelier of the usual code pages."""
    labels = UNICODE | ({encoding: encoding} if encoding else CODE_PAGES)
    matches = from_bytes(data, cp_isolation=list(labels), threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if "\0" not in str(match)[:2]]
    if not texts:
        raise UnknownEncoding(f"this is not text in {listing(labels.values(), 'or')}; save it as UTF-8")
    # The library's ranking needs prose: in a short roster it puts Windows-1252 above valid UTF-8.
    best = next((match for match in texts if match.encoding in UNICODE), texts[0])
    guessed = not encoding and best.encoding in CODE_PAGES
    return Decoded(str(best), labels.get(best.encoding, encoding or best.encoding), guessed)


def check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise Refusal(f"unknown encoding {quoted(name)}; try one such as windows-1250 or shift-jis") from None
