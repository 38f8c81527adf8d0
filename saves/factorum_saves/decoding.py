"""Bytes to text, for every file that a user hands in."""

import math

from charset_normalizer import from_bytes

from factorum_core.model.errors import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """The first of the encodings that people really save in which fits; the library's own ranking garbles names."""
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not fits:
        raise Refusal("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(min(fits, key=lambda fit: ENCODINGS.index(fit.encoding)))
