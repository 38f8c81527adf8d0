"""Bytes from a terminal to key and paste events, the same however the bytes are bunched."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
WHOLE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-DFHMP-S]")
PART_SEQUENCE = re.compile(r"\x1b(\[[0-?]{0,40}[ -/]?|O)?")
BEGUN_SEQUENCE = re.compile(r"\x1b\[\d")
PATIENCE = 60  # silences before a paste or a sequence with no end is taken as it is
LONGEST_SEQUENCE = 32  # the parser would replay a longer one as keys
LONGEST_PASTE = 1_000_000


def _parsed(piece: str) -> list[Message]:
    """Nothing, if the piece makes no sense."""
    try:
        return list(XTermParser().feed(piece)) if len(piece) <= LONGEST_SEQUENCE else []
    except (ValueError, OverflowError):
        return []


class KeyReader:
    """Textual's parser reads one sequence well, but takes Esc and a quick letter for Alt, and dies of a stray byte.

    So the stream is cut into pieces here, and the parser only ever sees one piece.
    """

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = ""
        self._silences = 0

    def feed(self, data: bytes) -> Iterator[Message]:
        self._held += self._decode(data)
        self._silences = 0
        return self._drain(patient=True)

    def silence(self) -> Iterator[Message]:
        """Nothing more came, so an Esc that might have begun a sequence was a key after all.

        One that has surely begun gets longer, for a slow link can stall in the middle of it.
        """
        self._silences += 1
        return self._drain(patient=bool(BEGUN_SEQUENCE.match(self._held)) and self._silences < PATIENCE)

    def _drain(self, *, patient: bool) -> Iterator[Message]:
        while held := self._held:
            if held.startswith(PASTE_START):
                pasted, end, rest = held[len(PASTE_START) :].partition(PASTE_END)
                if patient and not end:
                    self._held = held[:LONGEST_PASTE] + held[LONGEST_PASTE:][-len(PASTE_END) :]
                    return
                self._held = rest
                yield events.Paste(pasted)
            elif whole := WHOLE_SEQUENCE.match(held):
                self._held = held[whole.end() :]
                yield from _parsed(whole[0])
            elif patient and PART_SEQUENCE.fullmatch(held):
                return
            else:
                self._held = held[1:]
                yield from [events.Key("escape", ESC)] if held[0] == ESC else _parsed(held[0])


def names(event: events.Key) -> list[str]:
    """A key as the screens know it: the character itself if it is one, else Textual's name for the key."""
    if event.key.startswith("alt+"):  # nothing is bound to Alt, so this was Esc and then a key
        rest = event.key.removeprefix("alt+")
        return ["escape", *names(events.Key(rest, event.character))]
    if event.character and event.character.isprintable():
        return [event.character]
    if re.fullmatch(r"((shift|ctrl)\+)*((left|right)_\w+|caps_lock|num_lock|iso_level\d_shift)", event.key):
        return []  # a modifier on its own
    return [{"ctrl+j": "enter", "ctrl+h": "backspace", "space": " "}.get(event.key, event.key)]
