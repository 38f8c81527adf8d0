"""Endeavours at the table, ships, acquisitions, upkeep, fortune and reminders, by their keys."""

import pytest

from tests.stories.driver import counted
from tests.stories.dynasty_budgets import BUDGETS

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
    screen = gm(*GRACE).keys("f 72 ⏎ ⏎ «Audit» ⏎ 5")
    assert screen.shows("Grim") and screen.shows("turns permanent on 3.246.815.M41")
    assert screen.keys("⏎ ↓").shows("turns permanent on 3.057.815.M41")
    assert (screen.keys("⏎")["profit"], screen["misfortunes/Audit/every"]) == (38, 7)


def test_the_grade_of_a_hidden_misfortune_stays_behind_the_veil(gm):
    screen = gm(*GRACE)
    for keys in ("f 72 ⏎", "ke ⏎", "«Cult» ⏎"):
        assert not screen.keys(keys).shows("Grim") and not screen.shows("From 2")
    assert screen.keys("v").shows("From 2")
    screen.keys("⏎ ⏎")
    assert (screen["profit"], screen["misfortunes/Cult/loss"]) == (40, 2) and not screen.shows("Cult")


def test_a_named_adventure_offers_fortune_and_then_the_briefing(gm):
    screen = gm(*GRACE).keys("m ⇥ ⏎ «Cold Harbour» ⏎ ⏎")
    assert screen.shows("51% a misfortune")
    assert screen.keys("10 ⏎").shows("Grace (0 of 900)")
    screen.keys("⎋ m gi ⏎ «40» ⏎")
    assert screen["day"] == 40 and screen.shows("“Cold Harbour” ends")


def test_an_endeavour_with_its_points_is_concluded(gm):
    screen = gm(*GRACE, "award Grace points=1000").keys("w con ⏎ ⏎")
    assert (screen["profit"], screen["ventures/Grace/state"]) == (42, "concluded")
    assert screen.keys("1 g ⏎").shows("Endeavours +2")


def test_a_disaster_leads_to_the_upkeep_of_all_who_were_sent(gm):
    order = "declare background who=Dane name=Survey days=10 hirelings=Armsmen with=Orsolo"
    screen = gm(*GRACE, "asset Armsmen quality=good", order, "roll 1 d100=50 outcome=99 time=60 severity=80")
    assert screen.shows("Orsolo (away on")
    assert screen.keys("t «10» ⏎ ⏎").shows("38% to succeed")
    screen.keys("20 ⏎ 90 ⏎ downg ⏎")
    assert (screen["assets/Orsolo/failing"], screen["assets/Armsmen/quality"]) == (False, "common")


def test_a_ship_that_is_acquired_is_fitted_out(gm):
    screen = gm(*GRACE).keys("y «Lantern» ⏎ sh ⏎ ⏎ ⏎ 05 ⏎ muni ⏎ ⏎")
    assert screen["assets/Lantern/components/Munitorium/points"] == 25


def test_namesakes_on_two_ships_are_edited_and_removed_apart(gm):
    screen = gm(*GRACE, "asset Lantern kind=ship", "component Lantern Barracks")
    screen.keys("e barr ↓ ⏎ poi ⏎ 75 ⏎")
    assert [screen[f"assets/{ship}/components/Barracks/points"] for ship in ("Orsolo", "Lantern")] == [100, 75]
    screen.keys("d barr ↓ ⏎ ⏎")
    assert [screen[f"assets/{ship}/components/#"] for ship in ("Orsolo", "Lantern")] == [1, 0]


def test_joining_charges_nothing_for_an_old_misfortune(gm):
    screen = gm("campaign games=rogue-trader", "dynasty profit=40").keys("n join ⏎ 150 ⏎ ⏎")
    screen.keys("add ⏎ «Grace» ⏎ ⏎ 300 ⏎ ⏎ ⏎ add ⏎ «Audit» ⏎ 6 ⏎ 2 ⏎")
    assert (screen["profit"], screen["achievement"], screen["ventures/Grace/earned"]) == (40, 150, 300)
    assert [each["amount"] for each in screen["ledger"]] == [42, -2]


def test_passing_time_raises_a_reminder(gm):
    screen = gm(*GRACE).keys("4 n rem ⏎ «The fleet arrives» ⏎ «45» ⏎ t «90» ⏎")
    assert screen.shows("something behind the veil") and not screen.shows("fleet")
    assert screen.keys("v").shows("The fleet arrives")
    assert screen.keys("st ⏎")["day"] == 45


def test_a_reminder_is_moved_only_by_editing_it(gm):
    screen = gm(*GRACE, "reminder Fleet days=45").keys("4 n rem ⏎ «Fleet» ⏎")
    assert screen.shows("has those words")
    screen.keys("⎋ V 1 g e fleet ⏎ days ⏎ 60 ⏎")
    assert [each.day for each in screen.app.dash.campaign.read().state.reminders] == [60]
