"""A long list's records are shared with the players' copy, but only if all of it is public."""

import pytest

from factorum_core.engine.rulebook import full_rulebook
from factorum_core.model.records import Public, Record
from factorum_core.model.state import Item
from factorum_core.views import redaction

MANY = range(redaction.LONG_LIST + 1)


class Letter(Record):
    address: Public[str]
    words: str = ""


class Satchel(Record):
    letter: Public[Letter]


class Mailbag(Record):
    letters: Public[list[Letter]]


def test_a_list_that_is_all_public_shares_its_records():
    items = [Item(str(number), "Knife", flaws=["Ugly"]) for number in MANY]
    seen = redaction._public_value(items, full_rulebook())
    assert seen == items and seen is not items and seen[0] is items[0]


@pytest.mark.parametrize("wrap", [lambda letter: letter, Satchel, lambda letter: Mailbag([letter])])
def test_a_field_that_is_not_public_is_left_out_at_any_depth(wrap):
    seen = redaction._public_value([wrap(Letter("Footfall", "Flee")) for _ in MANY], full_rulebook())
    assert seen == [wrap(Letter("Footfall")) for _ in MANY]
