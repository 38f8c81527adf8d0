"""Names as files hold them, often pasted from a PDF or a web page."""

import re
import unicodedata

from factorum_core.model.fields import Field
from factorum_core.model.text import UNSAFE, quoted

LIGATURE = re.compile("[\ufb00-\ufb06]")
HYPHEN = re.compile(r"(?<=\w)(?:[\x02\x1e\ufffe\u2010\u2011]|-(?=[\r\n]))[\r\n]*(?=\w)")  # as PDFs and Word give it
BREAK = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\xad[\r\n]*|[\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]")


def clean(text: str) -> str:
    """The text as a reader would see it, on one line."""
    text = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = BREAK.sub(" ", UNSEEN.sub("", HYPHEN.sub("-", text)))
    return UNSAFE.sub("", text).strip()


def parse(field: Field[str], text: str, notes: list[str]) -> str:
    """The name, cleaned, with a note if that changed more than its spacing."""
    cleaned = clean(text)
    name = field.parse(cleaned)
    if cleaned.split() != BREAK.sub(" ", text).split():
        note = f"Cleaned stray characters from the name {quoted(name)}"
        if note not in notes:
            notes.append(note)
    return name
