import json
import random

import msgspec
import pytest

from factorum_saves.history import patches


def anything(dice, depth):
    kind = dice.choice(["leaf", "list", "dict", "dict"] if depth else ["leaf"])
    if kind == "leaf":
        return dice.choice([None, 0, 7, "", "a"])
    if kind == "list":
        return [anything(dice, depth - 1) for _ in range(dice.randint(0, 4))]
    return {key: anything(dice, depth - 1) for key in dice.sample("abcd", dice.randint(0, 4))}


def both_ways(old, new, ordered=frozenset()):
    stored = msgspec.json.encode(patches.difference(old, new, ordered))
    for start, backwards in ((old, False), (new, True)):
        document = json.loads(json.dumps(start))
        patches.apply(document, msgspec.json.decode(stored, type=list[patches.Change]), backwards=backwards)
        yield document


def test_a_patch_leads_both_ways_between_any_documents():
    dice = random.Random(0)
    for _ in range(2000):
        old, new = {"root": anything(dice, 3)}, {"root": anything(dice, 3)}
        assert list(both_ways(old, new)) == [new, old]


@pytest.mark.parametrize("keys", ["ac", "bc", "abcd", "ab", "axc", ""])
def test_an_ordered_mapping_keeps_its_order(keys):
    old, new = {"influence": dict.fromkeys("abc", 1)}, {"influence": dict.fromkeys(keys, 1)}
    assert ["".join(each["influence"]) for each in both_ways(old, new, frozenset({"influence"}))] == [keys, "abc"]


def test_a_small_change_to_a_long_list_is_a_small_patch():
    items = [{"name": f"Item {number}"} for number in range(500)]
    patch = patches.difference({"items": items}, {"items": items[:200] + items[201:]}, frozenset())
    assert patch == [patches.Change(["items"], [items[200]], [], 200)]
