import json

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from factorum_saves.history import patches

# Few keys and values, so that two documents often have parts in common.
DOCUMENTS = st.recursive(
    st.sampled_from([None, 0, 7, "", "a"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=12,
)
RECORDS = st.lists(st.dictionaries(st.sampled_from("ab"), st.lists(st.integers(0, 2), max_size=4)), max_size=3)
MAPPINGS = st.dictionaries(st.sampled_from("abcd"), st.integers(0, 2))


def both_ways(old, new, ordered=frozenset()):
    stored = msgspec.json.encode(
        patches.difference(*(msgspec.Raw(msgspec.msgpack.encode(each)) for each in (old, new)), ordered)
    )
    for start, backwards in ((old, False), (new, True)):
        document = json.loads(json.dumps(start))
        patches.apply(document, msgspec.json.decode(stored, type=list[patches.Change]), backwards=backwards)
        yield document


@given(st.tuples(DOCUMENTS, DOCUMENTS) | st.tuples(RECORDS, RECORDS))
@settings(max_examples=300)
def test_a_patch_leads_both_ways_between_any_documents(pair):
    old, new = ({"root": each} for each in pair)
    assert list(both_ways(old, new)) == [new, old]


@given(MAPPINGS, MAPPINGS)
def test_a_changed_mapping_that_is_ordered_comes_back_in_its_order(was, now):
    assume(was != now)
    old, new = {"influence": was}, {"influence": now}
    assert json.dumps(list(both_ways(old, new, frozenset({"influence"})))) == json.dumps([new, old])


@pytest.mark.parametrize("keys", ["ac", "bc", "abcd", "ab", "axc", ""])
def test_an_ordered_mapping_keeps_its_order(keys):
    old, new = {"influence": dict.fromkeys("abc", 1)}, {"influence": dict.fromkeys(keys, 1)}
    assert ["".join(each["influence"]) for each in both_ways(old, new, frozenset({"influence"}))] == [keys, "abc"]


def test_a_small_change_to_a_long_list_is_a_small_patch():
    items = [{"name": f"Item {number}"} for number in range(500)]
    patch = patches.difference({"items": items}, {"items": items[:200] + items[201:]}, frozenset())
    assert patch == [patches.Change(["items"], [items[200]], [], 200)]


def test_a_list_that_loses_its_first_and_gains_a_last_is_a_small_patch():
    items = [{"name": f"Item {number}"} for number in range(51)]
    old, new = {"items": items[:50]}, {"items": items[1:]}
    assert [(each.at, each.old, each.new) for each in patches.difference(old, new, frozenset())] == [
        (50, [], items[50:]),
        (0, items[:1], []),
    ]
    assert list(both_ways(old, new)) == [new, old]
