"""Bytes from a terminal to key and paste events, the same however the bytes are bunched."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual.message import Message

from factorum_tui.terminal.internals import parse_sequence

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
WHOLE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-DFHMP-S]")
PART_SEQUENCE = re.compile(r"\x1b{1,2}(\[[0-?]{0,40}[ -/]?|O)?")
BEGUN_SEQUENCE = re.compile(r"\x1b{1,2}\[\d")
XTERM_MODIFIED_KEY = re.compile(r"\x1b\[27;(\d+);(\d+)~")
SILENCE = 0.05  # seconds
PATIENCE = 60  # silences before a paste or a sequence with no end is taken as it is
LONGEST_SEQUENCE = 32  # the parser would replay a longer one as keys
LONGEST_PASTE = 1_000_000

MAYBE_ALT = "maybe_alt"
"""A made-up key between an Esc and a letter that came together, as they do when a letter is typed with Alt."""

# Word keys as older terminals send them. Most could also be Esc and another key, but as word keys they save nothing.
WORD_SEQUENCES = {
    "\x1b\x7f": "alt+backspace",
    "\x1b\x08": "alt+backspace",
    "\x1bb": "alt+left",
    "\x1bf": "alt+right",
    "\x1bd": "alt+delete",
    "\x1b\x1b[3~": "alt+delete",
    "\x1b[3^": "ctrl+delete",
    "\x1b[5C": "ctrl+right",
    "\x1b[5D": "ctrl+left",
    "\x1bOc": "ctrl+right",
    "\x1bOd": "ctrl+left",
    **{
        f"\x1b\x1b{introducer}{letter}": f"alt+{arrow}"
        for introducer in "[O"
        for letter, arrow in zip("ABCD", ("up", "down", "right", "left"), strict=True)
    },
}
WORD_SEQUENCE = re.compile("|".join(map(re.escape, WORD_SEQUENCES)))
WORD_KEY = re.compile(r"(?:shift\+)?(?:(?:alt|ctrl|meta|super)\+)+(?:shift\+)?(backspace|delete|left|right)")
MODIFIER_ALONE = re.compile(r"(\w+\+)*((left|right)_\w+|caps_lock|num_lock|iso_level\d_shift)")
SYNONYMS = {
    "ctrl+j": "enter",
    "ctrl+h": "backspace",
    "space": " ",
    "alt+b": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+d": "ctrl+delete",
}


def _parsed(piece: str) -> list[Message]:
    """The events for one piece of input, or none if it makes no sense."""
    piece = XTERM_MODIFIED_KEY.sub("\x1b[\\2;\\1u", piece)  # the parser knows these only in kitty's order
    try:
        return parse_sequence(piece) if len(piece) <= LONGEST_SEQUENCE else []
    except (ValueError, OverflowError):
        return []


class KeyReader:
    """Cuts the input into characters and escape sequences, and hands Textual's parser one at a time.

    Given more, that parser takes Esc and a quick letter for Alt, and crashes on a stray byte.
    """

    def __init__(self, erase: bytes = b"\x7f") -> None:
        """`erase` is what the terminal's Backspace sends. Unless that is Ctrl-H, Ctrl-H is its Ctrl-Backspace."""
        self._ctrl_h = "backspace" if erase == b"\x08" else "ctrl+backspace"
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._unread = ""
        self._silences = 0

    def feed(self, data: bytes) -> Iterator[Message]:
        self._unread += self._decode(data)
        self._silences = 0
        return self._drain(patient=True)

    def silence(self) -> Iterator[Message]:
        """The events once nothing more has come: an Esc that might have begun a sequence was a key after all.

        A sequence that has surely begun gets longer, for a slow link can stall in the middle of it.
        """
        self._silences += 1
        return self._drain(patient=bool(BEGUN_SEQUENCE.match(self._unread)) and self._silences < PATIENCE)

    def _drain(self, *, patient: bool) -> Iterator[Message]:
        while unread := self._unread:
            if unread.startswith(PASTE_START):
                pasted, end, rest = unread[len(PASTE_START) :].partition(PASTE_END)
                if patient and not end:
                    self._unread = unread[:LONGEST_PASTE] + unread[LONGEST_PASTE:][-len(PASTE_END) :]
                    return
                self._unread = rest
                yield events.Paste(pasted)
            elif word := WORD_SEQUENCE.match(unread):
                self._unread = unread[word.end() :]
                yield events.Key(WORD_SEQUENCES[word[0]], None)
            elif whole := WHOLE_SEQUENCE.match(unread):
                self._unread = unread[whole.end() :]
                yield from _parsed(whole[0])
            elif patient and PART_SEQUENCE.fullmatch(unread):
                return
            else:
                self._unread = unread[1:]
                yield from self._single(unread[0], unread[1:2])

    def _single(self, character: str, following: str) -> Iterator[Message]:
        if character == ESC:
            yield events.Key("escape", ESC)
            if following.isalpha():
                yield events.Key(MAYBE_ALT, None)
        elif character == "\x08":
            yield events.Key(self._ctrl_h, None)
        else:
            yield from _parsed(character)


def name(event: events.Key) -> str | None:
    """A key as the screens know it: the character itself if it is one, else Textual's name for the key.

    A word key has its Ctrl name, whichever modifier made it. Nothing else is bound to Alt or to a modifier alone.
    """
    if word := WORD_KEY.fullmatch(event.key):
        return f"ctrl+{word[1]}"
    if event.key in SYNONYMS:
        return SYNONYMS[event.key]
    if "alt+" in event.key:
        return None
    if event.character and event.character.isprintable():
        return event.character
    return None if MODIFIER_ALONE.fullmatch(event.key) else event.key
