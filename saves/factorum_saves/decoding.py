"""Bytes to text, for every file that a user hands in."""

from charset_normalizer import from_bytes

from factorum_core.errors import Refusal


def decode(data: bytes) -> str:
    """Left to guess freely, the library reads Æ as Ć, so it is held to the encodings that people really save in."""
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None:
        raise Refusal("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(best)
