"""Long-finished things leave the state for the log, and nothing of them is lost."""

import random
from contextlib import suppress

import pytest

from factorum_core.engine import filing
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.model import categories
from factorum_core.model.errors import Refusal
from factorum_core.views.document import document
from factorum_core.views.players import PlayersViews
from tests.core.random_play import random_lines
from tests.core.table import Table, typed

DAY = "advance days=1"


@pytest.fixture(autouse=True)
def two_are_kept(monkeypatch):
    monkeypatch.setattr(categories, "FINISHED_KEPT", 2)


def ended(*names, more=""):
    return [f"misfortune {name} start=2 limit=9 state=ended {more}" for name in names]


def names(things):
    return [each.name for each in things]


def whole(table):
    return filing.with_filed(table.state, table.history.entries())


def test_the_latest_stay_and_the_rest_go_as_time_passes():
    table = Table("dynasty profit=40", *ended("A", "B", "C", "D"), "misfortune Live start=1 limit=9")
    assert names(table.state.misfortunes) == ["A", "B", "C", "D", "Live"]
    before = table.state.copy()
    (entry,) = table.run(DAY).entries
    assert names(table.state.misfortunes) == ["C", "D", "Live"]
    assert entry.filed.misfortunes == before.misfortunes[:2] == whole(table).misfortunes[:2]
    ledger = [(each["name"], each["amount"]) for each in table.gm()["ledger"]]
    assert ledger == [("entered by hand", 40), ("C", -2), ("D", -2), ("Live", -1), ("earlier ones", -4)]
    assert typed(table.play("undo").state) == typed(before)


def test_the_oldest_of_all_stays_if_it_is_the_last_to_finish():
    table = Table("misfortune Old start=1 limit=2 every=5", *ended("A", "B"), DAY, "advance days=9")
    assert names(table.state.misfortunes) == ["Old", "B"]
    table.run("overrule Old loss=1")
    assert names(table.play(*ended("C"), DAY).state.misfortunes) == ["Old", "B", "C"]


def test_the_display_keeps_the_permanent_ones_that_finished_last(monkeypatch):
    monkeypatch.setattr(categories, "FINISHED_KEPT", 50)
    quick = [f"misfortune {name} start=1 limit=2 every=1" for name in "ABC"]
    table = Table("misfortune Slow start=1 limit=2 every=9", *quick, "advance days=9")
    assert [clock.name for clock in PlayersViews(table.state, []).board().clocks] == ["B", "C", "Slow"]


def test_a_refusal_says_where_an_old_one_has_gone():
    with pytest.raises(Refusal, match="before the latest 2 is only in the log"):
        Table(*ended("A", "B", "C"), DAY, "overrule A loss=1")


def test_a_script_longer_than_undo_loses_nothing_that_it_files(campaign):
    campaign.script([*ended("A", "B", "C"), DAY, *["note Filler"] * 500])
    assert names(campaign.read().state.misfortunes) == ["B", "C"]
    assert names(campaign.read().whole()[0].misfortunes) == ["A", "B", "C"]


def test_hidden_ones_are_neither_filed_nor_counted():
    secret = Table(*ended("A"), *ended("X", "Y", "Z", more="hidden=yes"), *ended("B"), DAY)
    assert names(secret.state.misfortunes) == ["A", "X", "Y", "Z", "B"]


def test_players_see_a_filed_clock_only_if_it_was_open():
    table = Table(*ended("Closed"), *ended("Open", more="open=yes"), *ended("C", "D"), DAY)
    closed, opened, *_ = PlayersViews(whole(table), table.history.entries()).document()["misfortunes"]
    assert (closed["name"], "limit" in closed, opened["limit"]) == ("Closed", False, 9)


def test_an_endeavour_goes_with_its_objectives_once_no_order_serves_it():
    table = Table("character Vex", "skill Vex Command total=40", "venture A", "objective A Buyer state=done")
    table.play("declare background who=Vex name=Survey days=9 achievement=10 venture=A", "roll 1 d100=20")
    table.play(
        "conclude A waive=yes", *(line for name in "BC" for line in (f"venture {name}", f"conclude {name} abandon=yes"))
    )
    assert names(Dynasty.of(table.play(DAY).state).ventures) == ["A", "B", "C"]
    told = table.play("cancel 1").gm()["ventures"]
    held = Dynasty.of(table.play(DAY).state)
    assert (names(held.ventures), held.objectives) == (["B", "C"], [])
    assert document(whole(table), (), secrets=True)["ventures"] == told


def test_a_dropped_games_ledger_still_sums():
    table = Table("dynasty profit=40", *ended("A", "B", "C"), "campaign games=maledictum", DAY)
    assert names(whole(table).misfortunes) == ["A", "B", "C"]
    ledger = table.play("campaign games=maledictum,rogue-trader").gm()["ledger"]
    assert [each["name"] for each in ledger] == ["entered by hand", "B", "C", "earlier ones"]


def test_an_amendment_files_each_thing_once():
    table = Table(*ended("A", "B", "C"), DAY, *ended("D"), DAY, "amend 1 start=4")
    assert [(each.name, each.loss) for each in whole(table).misfortunes] == [("A", 4), ("B", 2), ("C", 2), ("D", 2)]


@pytest.mark.parametrize("seed", range(3))
def test_in_any_play_passing_time_loses_no_thing_and_no_point(seed):
    rng, table, filed = random.Random(seed), Table("dynasty profit=40"), 0

    def things():
        state = whole(table)
        return sorted(
            each.id for each in (*state.misfortunes, *Dynasty.of(state).ventures, *Dynasty.of(state).objectives)
        )

    for turn in range(300):
        line = ended(f"M{turn}")[0] if rng.random() < 0.05 else random_lines(rng, table.state)
        before = things()
        with suppress(Refusal):
            if any(entry.filed for entry in table.run(line).entries) and not line.startswith("amend"):
                filed += 1
                assert things() == before, line
        held = Dynasty.of(table.state)
        assert sum(each.amount for each in held.sources) == held.profit, line
    assert filed


def test_one_that_is_revived_takes_a_new_place_when_it_finishes_again():
    table = Table("misfortune Old start=1 limit=2 every=1", DAY, *ended("A"), DAY, "overrule Old loss=1", *ended("B"))
    assert names(table.play(DAY).state.misfortunes) == ["Old", "B"]
