"""A link may deliver a terminal's bytes in any bunches."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from textual import events

from factorum_tui.terminal.key_reader import KeyReader, name

DIRECTIONS = {"A": "up", "B": "down", "C": "right", "D": "left"}
ARROWS = [(f"\x1b{mode}{letter}", key) for mode in "[O" for letter, key in DIRECTIONS.items()]
CHARACTERS = st.sampled_from("[OA1;~ ") | st.characters(categories="LNPS")
KEYS = st.lists(st.sampled_from(ARROWS) | CHARACTERS.map(lambda each: (each, each)), max_size=20)


@given(KEYS, st.data())
def test_text_and_arrows_are_the_same_keys_in_any_bunches(keys, data):
    sent = "".join(sequence for sequence, _ in keys).encode()
    cuts = sorted({0, len(sent), *data.draw(st.sets(st.integers(0, len(sent))))})
    reader = KeyReader()
    read = [event for start, end in pairwise(cuts) for event in reader.feed(sent[start:end])]
    read += reader.silence()
    assert all(isinstance(event, events.Key) for event in read)
    assert [name(event) for event in read] == [key for _, key in keys]
