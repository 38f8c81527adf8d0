"""Endeavours at the table, ships, acquisitions, upkeep, fortune and reminders, by their keys."""

import pytest

from factorum_core.games.rogue_trader.data import Dynasty
from factorum_saves.exports import export
from tests.stories.dynasty_budgets import BUDGETS
from tests.stories.typist import counted

GRACE = (
    "campaign games=rogue-trader date=815.M41",
    "dynasty profit=40",
    "asset Orsolo kind=ship gear=10",
    "component Orsolo Barracks",
    "venture Grace",
    "objective Grace Buyer themes=trade",
    "objective Grace Raid themes=military",
)


@pytest.mark.parametrize("budget", BUDGETS.values(), ids=BUDGETS)
def test_the_keys_are_within_the_budget(budget):
    assert counted(budget.keys) <= budget.most


def test_award(gm):
    assert gm(*GRACE).keys(BUDGETS["award"].keys)["ventures/Grace/earned"] == 100


def test_objective(gm):
    screen = gm(*GRACE).keys(BUDGETS["objective"].keys)
    assert (screen["ventures/Grace/objectives/Raid/state"], screen["ventures/Grace/earned"]) == ("done", 100)


def test_acquire(gm):
    screen = gm(*GRACE).keys("j").keys(BUDGETS["acquire"].keys)
    assert screen["characters/Vex/items/Power sword/qualities"] == ["good quality"]
    assert screen.shows("34 against 40")


def test_fortune(gm):
    screen = gm(*GRACE).keys(BUDGETS["fortune"].keys)
    assert screen["log"][-1]["text"] == "The roll for fortune is 23, and brings nothing."
    assert screen["misfortunes"] == [] and not screen.app.dash.prompt and not screen.shows("is 23")


def test_a_shown_misfortune_has_its_end_date_beside_its_limit_and_pace(gm):
    screen = gm(*GRACE).keys("f [d100: 72] [name: Audit] [limit] 5")
    assert screen.shows("Grim") and screen.shows("is permanent on 3.246.815.M41")
    assert screen.keys("[a step every] ↓").shows("is permanent on 3.057.815.M41")
    assert (screen.keys("✓")["profit"], screen["misfortunes/Audit/every"]) == (38, 7)


def test_the_grade_of_a_hidden_misfortune_stays_behind_the_veil(gm):
    screen = gm(*GRACE)
    for keys in (
        "f [d100: 72] [a misfortune comes]",
        "[a misfortune comes: Keep it hidden] [name]",
        "[name: Cult] [limit]",
    ):
        assert not screen.keys(keys).shows("Grim") and not screen.shows("From 2")
    assert screen.keys("v").shows("From 2")
    screen.keys("✓")
    assert (screen["profit"], screen["misfortunes/Cult/loss"]) == (40, 2) and not screen.shows("Cult")


def test_a_named_adventure_offers_fortune_and_then_the_briefing(gm):
    screen = gm(*GRACE).keys("m [⇥ name: Cold Harbour] ✓")
    assert screen.shows("51% a misfortune")
    assert screen.keys("[d100: 10] ✓").shows("Grace (0 of 900 points)")
    screen.keys("⎋ m [it lasted: 40] [story: We burned the docks] ✓")
    assert screen["day"] == 40 and screen.shows("“Cold Harbour” ends") and screen.shows("We burned the docks")


def test_an_endeavour_with_its_points_is_concluded(gm):
    screen = gm(*GRACE, "award Grace points=1000").keys("w [award: Conclude it] ✓")
    assert (screen["profit"], screen["ventures/Grace/state"]) == (42, "concluded")
    assert screen.keys("1 g ⏎").shows("Endeavours +2")


def test_a_disaster_leads_to_the_upkeep_of_all_who_were_sent(gm):
    order = "declare background who=Dane name=Survey days=10 hirelings=Armsmen with=Orsolo"
    screen = gm(*GRACE, "asset Armsmen quality=good", order, "roll 1 d100=50 outcome=99 time=60 severity=80")
    assert screen.shows("Orsolo (away on")
    assert screen.keys("t [how long: 10] ✓").shows("38% to succeed")
    screen.keys("[d100: 20] ✓ [d100: 90] ✓ [choice: downgrade] ✓")
    assert (screen["assets/Orsolo/failing"], screen["assets/Armsmen/quality"]) == (False, "common")


def test_a_ship_that_is_acquired_is_fitted_out(gm):
    screen = gm(*GRACE).keys("y [name: Lantern] [kind: ship] [d100: 05] ✓ [name: Munitorium] ✓ ✓")
    assert screen["assets/Lantern/components/Munitorium/points"] == 25


def test_namesakes_on_two_ships_are_edited_and_removed_apart(gm):
    screen = gm(*GRACE, "asset Lantern kind=ship", "component Lantern Barracks")
    screen.keys("e [what] barr ↓ ⏎ [change: points] [points: 75] ✓")
    assert [screen[f"assets/{ship}/components/Barracks/points"] for ship in ("Orsolo", "Lantern")] == [100, 75]
    screen.keys("d [what] barr ↓ ⏎ ✓")
    assert [screen[f"assets/{ship}/components/#"] for ship in ("Orsolo", "Lantern")] == [1, 0]


def test_joining_charges_nothing_for_an_old_misfortune(gm):
    screen = gm("campaign games=rogue-trader", "dynasty profit=40")
    screen.keys("n [what: join] [achievement: 150] ✓ [then] ⏎ [then]")
    screen.keys("[then: Next] [then: Back] [then: Add one] [name: Svard] [profit: 4] ✓ [then: Next]")
    screen.keys("[then: Add one] [name: Grace] [points: 300] ✓")
    screen.keys("[then] ⏎ [then: Add one] [name: Audit] [limit: 6] [loss: 2] ✓")
    assert (screen["profit"], screen["achievement"], screen["ventures/Grace/earned"]) == (40, 150, 300)
    assert [each["amount"] for each in screen["ledger"]] == [38, 4, -2]
    saved = screen.app.dash.campaign.read()
    assert Dynasty.of(saved.state).profit_trail == [40]
    assert [balance.value for entry in saved.log() for balance in entry.balances if balance.account == "profit"] == [40]
    assert "Svard" not in (recap := export(saved, "discord")) and "40, unchanged" in recap


def test_an_old_gift_is_made_a_holding(gm):
    screen = gm("campaign games=rogue-trader", "dynasty profit=40", "give dynasty profit=+7 why=Mines")
    screen.keys("n [what: holding] [name: Mines] ✓")
    assert (screen["profit"], screen["holdings/Mines/profit"], screen["ledger/#"]) == (47, 7, 2)


def test_passing_time_raises_a_reminder(gm):
    screen = gm(*GRACE).keys("4 n [what: reminder] [reminder: The fleet arrives] [in: 45] ✓ t [how long: 90] [then]")
    assert screen.shows("something behind the veil") and not screen.shows("fleet")
    assert screen.keys("v").shows("The fleet arrives")
    assert screen.keys("[then: Stop here] ✓")["day"] == 45


def test_a_reminder_is_moved_only_by_editing_it(gm):
    screen = gm(*GRACE, "reminder Fleet days=45").keys("4 n [what: reminder] [reminder: Fleet]")
    assert screen.shows("has those words")
    screen.keys("⎋ V ⏎ 1 g e [what: Fleet] [change: days] [days: 60] ✓")
    assert [each.day for each in screen.app.dash.campaign.read().state.reminders] == [60]


@pytest.mark.parametrize(("profit", "asks"), [(100, False), (99, True), (1, True), (0, False)])
def test_an_acquisition_asks_for_a_die_only_between_targets_of_0_and_100(gm, profit, asks):
    screen = gm(*GRACE, f"dynasty profit={profit}").keys("y [name: Rope] [kind: equipment] [scale] ⏎")
    assert screen.shows("d100 >") == asks
    assert (screen.keys("100 ✓" if asks else "✓")["assets/Rope"] != "missing") == (profit == 100)
