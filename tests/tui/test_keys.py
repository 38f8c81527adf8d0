"""Bytes to keys and pastes."""

import random
import sys
from types import SimpleNamespace

import pytest
from textual import events

from factorum_tui.app import TerminalApp
from factorum_tui.terminal.key_reader import LONGEST_PASTE, MAYBE_ALT, PATIENCE, KeyReader, name
from factorum_tui.terminal.windows import ConsoleParser

PAUSE = None


def read(*bunches):
    """Each key by its name, and each paste as a list of its text."""
    reader, got = KeyReader(), []
    for bunch in (*bunches, PAUSE):
        for event in reader.silence() if bunch is PAUSE else reader.feed(bunch):
            if isinstance(event, events.Key):
                got += filter(None, [name(event)])
            elif isinstance(event, events.Paste):
                got.append([event.text])
    return got


CASES = {
    "letters": ("aZ é漢".encode(), [*"aZ é漢"]),
    "controls": (b"\r\n\t\x7f\x08\x03", ["enter", "enter", "tab", "backspace", "ctrl+backspace", "ctrl+c"]),
    "sequences": (b"\x1b[A\x1bOB\x1b[Z\x1b[3~", ["up", "down", "shift+tab", "delete"]),
    "Esc alone": (b"\x1b", ["escape"]),
    "Esc, then letters": (b"\x1bab", ["escape", MAYBE_ALT, "a", "b"]),
    "Esc, then a name in O": (b"\x1bOrl", ["escape", MAYBE_ALT, *"Orl"]),
    "Esc twice": (b"\x1b\x1b", ["escape", "escape"]),
    "Esc, then Enter": (b"\x1b\r", ["escape", "enter"]),
    "Esc, then a paste": (b"\x1b\x1b[200~u\x1b[201~", ["escape", ["u"]]),
    "Alt and an arrow that moves no word": (b"\x1b\x1b[A\x1b[1;3B", []),
    "kitty's Esc, then a letter": (b"\x1b[27u\x1b[98;;98u", ["escape", "b"]),
    "a paste": (b"a\x1b[200~q\ru\x1b[201~b", ["a", ["q\ru"], "b"]),
    "a paste that holds Esc": (b"\x1b[200~\x1bq\x1b[A\x1b[200~\x1b[201~", [["\x1bq\x1b[A\x1b[200~"]]),
    "the end of a paste alone": (b"\x1b[201~a", ["a"]),
    "stray bytes": (b"a\xff\xc3b\x80\xed\xa0\x80c", [*"abc"]),
    "an unknown sequence": (b"\x1b[5;5ya", ["a"]),
    "an endless number": (b"\x1b[" + b"1" * 38 + b"ua", ["a"]),
    "no such character": (b"\x1b[99999999u\x1b[99999999999999999999ua", ["a"]),
    "kitty's keys": (b"\x1b[57441;2u\x1b[97;2;65u\x1b[27u\x1b[13u\x1b[32;;32u", ["A", "escape", "enter", " "]),
    "kitty's Alt": (b"\x1b[117;3u\x1b[13;3u", []),
}


@pytest.mark.parametrize(("data", "keys"), CASES.values(), ids=CASES)
def test_bytes_give_the_same_keys_however_they_are_bunched(data, keys):
    assert read(*(bytes([byte]) for byte in data)) == keys
    for cut in range(len(data)):
        assert read(data[:cut], data[cut:]) == keys


def test_a_pause_ends_an_esc():
    assert read(b"\x1b", PAUSE, b"[A") == ["escape", "[", "A"]


@pytest.mark.parametrize("cut", range(3, 14))
def test_a_link_that_stalls_does_not_turn_a_paste_into_keys(cut):
    data = b"\x1b[200~qu\x1b[201~"
    assert read(data[:cut], *[PAUSE] * 5, data[cut:]) == [["qu"]]


def test_a_paste_with_no_end_does_not_keep_the_keyboard():
    assert read(b"\x1b[200~abc", *[PAUSE] * PATIENCE, b"q") == [["abc"], "q"]


def test_a_vast_paste_is_cut_short():
    (text,), key = read(b"\x1b[200~", *[b"x" * 65536] * 50, b"\x1b[20", b"1~q")
    assert key == "q" and set(text) == {"x"} and len(text) < LONGEST_PASTE + 10


def test_no_bytes_can_end_the_reader():
    rng = random.Random(0)
    pieces = [b"\x1b[", b"\x1b[", b"\x1b", b"48;", b"9999", *(bytes([byte]) for byte in b"01;;:<?$uu~tRMyO\0\xff\xc3")]
    for _ in range(3000):
        assert read(b"".join(rng.choices(pieces, k=8)), *[PAUSE] * PATIENCE, b"q")[-1] == "q"


# As xterm and tmux, macOS Terminal and iTerm, rxvt, xterm's modifyOtherKeys, and kitty send them.
WORD_KEYS = {
    "ctrl+left": ["\x1b[1;3D", "\x1b[1;5D", "\x1b[1;9D", "\x1bb", "\x1b\x1b[D", "\x1b[5D", "\x1bOd", "\x1b[98;3u"],
    "ctrl+right": ["\x1b[1;3C", "\x1b[1;5C", "\x1b[1;7C", "\x1bf", "\x1b\x1bOC", "\x1b[5C", "\x1bOc", "\x1b[102;3u"],
    "ctrl+backspace": ["\x1b\x7f", "\x1b\x08", "\x08", "\x1b[27;3;127~", "\x1b[127;3u", "\x1b[127;5u", "\x1b[127;133u"],
    "ctrl+delete": ["\x1b[3;3~", "\x1b[3;5~", "\x1bd", "\x1b\x1b[3~", "\x1b[3^", "\x1b[100;3u"],
    "ctrl+a": ["\x01", "\x1b[97;5u"],
    "ctrl+e": ["\x05", "\x1b[101;5u"],
    "ctrl+k": ["\x0b", "\x1b[107;5u", "\x1b[27;5;107~"],
}


@pytest.mark.parametrize(("key", "sent"), [(key, sent) for key, ways in WORD_KEYS.items() for sent in ways])
def test_a_word_key_is_one_key_in_every_encoding(key, sent):
    data = sent.encode() + b"u"
    for cut in range(len(data)):
        assert read(data[:cut], data[cut:]) == [key, "u"]


def test_esc_and_a_letter_after_a_pause_are_two_keys():
    assert read(b"\x1b", PAUSE, b"b") == ["escape", "b"]


def test_ctrl_h_is_backspace_where_the_terminal_says_so():
    assert [name(event) for event in KeyReader(erase=b"\x08").feed(b"\x08")] == ["backspace"]


@pytest.mark.parametrize(
    ("gap", "text", "keys"),
    [
        (0.01, "\r", ["escape", "enter"]),
        (0.08, "\r", ["escape", "enter"]),
        (0.01, "b", ["ctrl+left"]),
        (0.08, "\0B", ["escape", "B"]),
        (0.08, "b", ["escape", "b"]),
    ],
)
def test_the_windows_console_loses_no_esc(gap, text, keys):
    now = 0
    parser = ConsoleParser(clock=lambda: now)
    got = [*parser.feed("\x1b"), *parser.tick()]
    now += gap
    assert [name(event) for event in [*got, *parser.feed(text)]] == keys


def test_windows_gets_that_parser(monkeypatch):
    win32 = SimpleNamespace(XTermParser=None)
    monkeypatch.setitem(sys.modules, "textual.drivers.win32", win32)
    monkeypatch.setattr("factorum_tui.app.sys", SimpleNamespace(platform="win32"))
    TerminalApp(SimpleNamespace(light=False))
    assert isinstance(win32.XTermParser(debug=False), ConsoleParser)
