"""A long list's records are shared with the players' copy, but only if all of it is public."""

import pytest

from factorum_core.games.rogue_trader.data import Source
from factorum_core.model.records import Link
from factorum_core.model.state import Item
from factorum_core.views import redaction

MANY = range(redaction.LONG_LIST + 1)


def test_a_list_that_is_all_public_is_equal():
    items = [Item(str(number), "Knife", flaws=["Ugly"]) for number in MANY]
    seen = redaction.Copier(("maledictum",)).value(items)
    assert seen == items and seen is not items


@pytest.mark.parametrize(
    ("sort", "listed", "expected"),
    [(Source, "kind about", Source("order", Link("Survey", "a1"))), (Link, "name", Source("order", Link("Survey"), 3))],
)
def test_a_field_that_is_not_listed_is_left_out_at_any_depth(sort, listed, expected):
    copier = redaction.Copier(("rogue-trader",))
    copier.fields[sort] = listed.split()
    assert copier.value([Source("order", Link("Survey", "a1"), 3) for _ in MANY]) == [expected for _ in MANY]
