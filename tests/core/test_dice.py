"""Open dice come from the roller and are recorded; sealed ones come from the seed."""

from collections import Counter

import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.engine.turn import sealed_die
from factorum_core.games.rogue_trader.data import Order
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.model.state import Endeavour
from tests.core.table import Table

PARTY = ["character Vex solars=100", "character Mira", "skill Vex Command total=40", "skill Vex Rapport total=40"]
ORDER = "declare background who=Vex name=Survey days=100"


def dice(table, index=0):
    sealed = Order.of(table.state.endeavours[index]).sealed
    return sealed.outcome, sealed.time, sealed.severity, sealed.d5


@pytest.mark.parametrize(
    ("before", "line", "recorded"),
    [
        (["dynasty profit=40"], "acquire Guards", "acquire Guards d100=3"),
        ([], "misfortune Cult limit=9", "misfortune Cult limit=9 start=3"),
        ([ORDER], "roll 1", "roll 1 d100=3"),
        ([ORDER], "assist 1 Mira skill=Rapport", "assist 1 Mira skill=Rapport d100=3"),
        (["declare whispers faction=Guild"], "roll 1 d100=?,50", "roll 1 d100=3,50"),
        (["declare medicae who=Vex augmetics=Eye,Arm waive=yes"], "roll 1 d100=90", "roll 1 d100=90,3,3"),
    ],
)
def test_a_die_left_open_is_rolled_and_written_down(before, line, recorded):
    table = Table(*PARTY, "skill Mira Rapport total=40", *before, line, roller=lambda sides: 3)
    assert table.history.done[-1].lines == [recorded]


def test_no_correction_or_undo_rerolls_a_sealed_die():
    table = Table(*PARTY, ORDER, "roll 1 d100=40")
    first = dice(table)
    assert dice(table.play("roll 1 d100=10")) == first
    assert dice(table.play("undo", "undo", "undo", f"{ORDER} profit=3", "roll 1 d100=99")) == first
    assert dice(table.play("amend 9 d100=5")) == first


def test_waiting_a_day_does_not_reroll_them_either():
    assert dice(Table(*PARTY, "advance days=1", ORDER, "roll 1 d100=40")) == dice(
        Table(*PARTY, ORDER, "roll 1 d100=40")
    )


def test_a_typed_sealed_die_stays_through_corrections():
    table = Table(*PARTY, ORDER, "roll 1 d100=40 outcome=7 time=8", "roll 1 d100=10 time=9 severity=10 d5=1")
    assert dice(table.play("roll 1 d100=20")) == (7, 9, 10, 1)


def test_sealed_dice_differ_by_seed_endeavour_and_name():
    tables = [Table(*PARTY, ORDER, ORDER, "roll 1 d100=40", "roll 2 d100=40", seed=seed) for seed in "ab"]
    thrown = [dice(table, index) for table in tables for index in (0, 1)]
    assert len(set(thrown)) == 4
    assert all(len(set(each[:3])) > 1 for each in thrown)


@pytest.mark.parametrize("die", order_dice.SEALED_DICE[::3], ids=lambda die: die.key)
def test_a_sealed_die_shows_every_face_about_equally(die):
    state, throws = new_state(seed="seed"), range(100 * die.high)
    faces = Counter(sealed_die(state, Endeavour(number, "background", "rogue-trader", []), die) for number in throws)
    assert sorted(faces) == list(range(1, die.high + 1))
    assert 60 < min(faces.values()) <= max(faces.values()) < 140


def test_an_investment_comes_out_the_same_after_an_undo():
    table = Table(*PARTY, "declare bank who=Vex amount=100 risk=20", "mission start", "mission end")
    first = table.run("resolve 1").entries[0].text
    assert table.play("undo").run("resolve 1").entries[0].text == first
