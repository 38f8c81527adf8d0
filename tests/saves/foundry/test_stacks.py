"""A stack in Foundry is as many items as its quantity says."""

import random

import pytest

from factorum_core.model.errors import Refusal
from factorum_core.views import roster
from tests.saves.foundry.table import Table, item, new_actor

SELL, BUY = "sell Tamsin Grenade price=50", "buy Tamsin Grenade price=1"


def with_grenades(quantity):
    actor = new_actor()
    actor["items"].append(item(5, "weapon", "Grenade", quantity=quantity))
    return actor


def in_foundry(actor):
    return sum(each["system"].get("quantity", 1) for each in actor["items"] if each["name"] == "Grenade")


def here(table):
    return table.sheet()["items"].count("Grenade")


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.mark.parametrize("sold", [1, 2, 3])
@pytest.mark.parametrize("sent", ["not at all", "by hand", "by the macro"])
def test_what_is_sold_from_a_stack_stays_sold(table, run_macro, sold, sent):
    table.take(actor := with_grenades(3))
    table.do(*[SELL] * sold)
    if sent == "by hand":
        actor["items"][-1]["system"]["quantity"] -= sold
        actor["system"]["solars"] += 50 * sold
        table.hand_over()
    if sent == "by the macro":
        run_macro(table.macro(), actor)
        assert in_foundry(actor) == 3 - sold
    table.take(actor)
    assert here(table) == 3 - sold


@pytest.mark.parametrize("name", ["item Grenade", "talent Drilled"])
def test_a_whole_stack_goes_back_after_an_undo(table, run_macro, name):
    actor = with_grenades(2)
    actor["items"].append(item(6, "talent", "Drilled", taken=2))
    table.take(actor)
    before = table.sheet()
    for line in (f"remove {name} who=Tamsin", "undo"):
        table.do(line, line)
        run_macro(table.macro(), actor)
    (newcomer := Table(table.folder)).take(actor)
    assert newcomer.sheet() == before


@pytest.mark.parametrize("seed", range(15))
def test_both_sides_keep_the_same_count(table, run_macro, seed):
    dice, actor, count = random.Random(seed), with_grenades(4), 4
    table.take(actor)
    for _ in range(5):
        steps = []
        for _ in range(dice.randint(1, 6)):
            if steps and dice.random() < 0.3:
                table.do("undo")
                count -= steps.pop()
            else:
                steps.append(-1 if count and dice.random() < 0.7 else 1)
                table.do(SELL if steps[-1] < 0 else BUY)
                count += steps[-1]
            if dice.random() < 0.4:
                run_macro(table.macro(), actor)
        run_macro(table.macro(), actor)
        assert in_foundry(actor) == count
        for stack in (each["system"] for each in actor["items"] if each["name"] == "Grenade"):
            stack["quantity"] = max(stack.get("quantity", 1) + dice.randint(-1, 2), 0)
        count = in_foundry(actor)
        table.take(actor)
        assert here(table) == count


def test_a_stack_is_listed_once(table):
    assert "Grenade ×3" in "".join(table.take(with_grenades(3)).read)
    assert ["Grenade ×3" in fact.items for fact in roster.sheet(table.state, table.who)].count(True) == 1
    table.do(SELL, SELL)
    assert table.pending()["Items"] == ["remove Grenade ×2"]


def test_a_stack_that_grows_too_large_is_left_out_and_removes_nothing(table):
    table.take(with_grenades(2))
    assert "0.json: Grenade, with a quantity above 100" in table.take(with_grenades(10**6)).left_out
    assert here(table) == 2


def test_too_many_in_all_are_refused(table):
    actor = new_actor()
    actor["items"] += [item(10 + at, "equipment", f"Thing {at}", quantity=100) for at in range(20)]
    with pytest.raises(Refusal, match="more than 2,000 items"):
        table.read(actor)
