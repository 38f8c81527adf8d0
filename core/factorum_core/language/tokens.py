"""Splitting a line into words, and quoting a word.

Quoting is a POSIX shell's, except that what looks like part of a name is: an apostrophe straight after a letter, and
a backslash before a letter or digit.
"""

import re
import shlex

from factorum_core.model.errors import Refusal

MAX_LINE = 60_000
KEYED = re.compile(r"([A-Za-z][\w-]*)=(.*)", re.DOTALL)
PIECE = re.compile(
    r"""(?P<plain>[^ \t\r\n"'\\]+|(?<=[^\W\d_]|[\u0300-\u036f])'|\\(?=[^\W_]))
    |'(?P<single>[^']*)'
    |"(?P<double>(?:[^"\\]|\\.)*)"
    |\\(?P<escaped>.)
    |(?P<gap>[ \t\r\n]+)
    |(?P<unclosed>.)""",
    re.DOTALL | re.VERBOSE,
)
CLOSED_EARLY = re.compile(r"[^\W\d_]+'(?!\S)")  # the rest of 'Dane O'Neil'


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def split(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal(f"a command can be at most {MAX_LINE:,} characters long")
    words: list[list[str]] = [[]]
    for piece in PIECE.finditer(line):
        sort = piece.lastgroup or ""
        if sort == "unclosed":
            raise Refusal("a quotation mark is not closed, or a backslash ends the line")
        if sort == "single" and CLOSED_EARLY.match(line, piece.end()):
            raise Refusal("an apostrophe ends single quotation marks; put that text in double quotation marks")
        if sort == "gap":
            words.append([])
        else:
            words[-1].append(re.sub(r'\\(["\\])', r"\1", piece[sort]) if sort == "double" else piece[sort])
    return ["".join(pieces) for pieces in words if pieces]


def last_word_start(line: str) -> int:
    """Where the word that is being typed begins, though a quotation mark in it may still be open."""
    start = 0
    for piece in PIECE.finditer(line):
        if piece.lastgroup == "unclosed":
            break
        if piece.lastgroup == "gap":
            start = piece.end()
    return start


def quote(text: str) -> str:
    """Text as one word, in the quotation marks that a person would choose."""
    if re.fullmatch(r"[^\s\"'\\#]+", text):
        return text
    return shlex.quote(text) if re.search(r'["\\]', text) else f'"{text}"'
