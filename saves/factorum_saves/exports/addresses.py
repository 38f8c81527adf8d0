"""Web addresses in users' text, which escaping would break."""

import re
from collections.abc import Callable

LETTER = r"""[^\s<>"`\\|^{}\[\]()“”‘’«»…—]"""
# The target of a masked link, [words](address), is not a bare address. Nor is the punctuation that ends a sentence.
ADDRESS = re.compile(
    rf"(?<!\w)(?<!\]\()https?://(?=[\w\[])(?:\[[0-9a-f:]+\])?(?:{LETTER}|\({LETTER}*\))*(?<![.,:;!?'*/])/*",
    re.IGNORECASE,
)
MIGHT_BE_MARKUP = re.compile(r"[*~$(\[]|&#?\w+;|[\W_]_|_\W|_$")
PLAIN_ENDING = re.compile(r"[.,;]?(\s|$)")
PING = re.compile(r"@(?=everyone|here)")


def escape_around(text: str, escape: Callable[[str], str]) -> str:
    """Escape all but the bare addresses. One that could be misread is put in `<>`, as both formats allow."""
    pieces, done = [], 0
    for match in ADDRESS.finditer(text):
        address = PING.sub("%40", match[0])
        is_plain = PLAIN_ENDING.match(text, match.end()) and not MIGHT_BE_MARKUP.search(address)
        pieces += [escape(text[done : match.start()]), address if is_plain else f"<{address}>"]
        done = match.end()
    return "".join([*pieces, escape(text[done:])])
