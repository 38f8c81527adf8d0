"""`t` asks the GM about each decision on the way, and saves nothing until all are answered."""

import pytest

from tests.stories.conftest import SURVEY

TRADE = ("declare background who=Dane name=Trade days=40 profit=1", "roll 2 d100=40 outcome=50 time=60")
AUDIT = ("dynasty profit=40", "misfortune Audit start=1 limit=9")


def test_nothing_is_saved_until_every_pause_is_answered(gm, table):
    screen = gm(*SURVEY, *TRADE, "misfortune Audit start=1 limit=4")
    before = table.stamp()
    assert screen.keys("t [how long: 6m] [then]").shows("In 40 days, on Day 40, the report on Trade falls due")
    assert screen.keys("[then: Hold it] [then]").shows("In 60 days, on Day 60, Audit comes one step from permanent")
    assert screen.keys("[then] ⏎ [then]").shows("In 100 days, on Day 100, the report on Survey falls due")
    screen.keys("[then: Delay it] [delay it by] ⎋")
    assert table.stamp() == before and screen["day"] == 0


@pytest.mark.parametrize(
    ("answer", "day", "profit"),
    [
        ("[then: Reveal it unread]", 100, 42),
        ("[then: Read it first] [then] ⏎", 100, 42),
        ("[then: Hold it]", 180, 40),
        ("[then: Read it first] [then: Hold it]", 180, 40),
        ("[then: Delay it] [delay it by: 4m]", 180, 40),
    ],
    ids=["reveal", "read and reveal", "hold", "read and hold", "delay"],
)
def test_each_answer_to_a_report_is_one_undo_step(gm, table, answer, day, profit):
    screen = gm(*SURVEY)
    before = table.read().state
    screen.keys(f"t [how long: 6m] {answer}")
    assert (screen["day"], screen["profit"], screen.app.dash.layer) == (day, profit, None)
    screen.keys("u")
    assert table.read().state == before


def test_the_outcome_shows_only_once_the_gm_chooses_to_read_it(gm):
    screen = gm(*SURVEY).keys("t [how long: 6m] [then]")
    assert not screen.shows("My verdict")
    assert screen.keys("[then: Read it first] [then]").shows("Profit Factor rises by 2 to 42") and screen["day"] == 0
    assert "The charts are ours" in screen.keys("[then: words] [words: The charts are ours] ✓")["log"][-1]["text"]


def test_a_delayed_report_is_asked_about_again_on_its_new_day(gm):
    screen = gm(*SURVEY).keys("t [how long: 6m] [then: Delay it] [delay it by: 20] [then]")
    assert screen.shows("on Day 120, the report on Survey falls due")
    assert (screen.keys("✓")["day"], screen["profit"]) == (120, 42)


@pytest.mark.parametrize("holding", ["t [how long: 6m] [then: Hold it] ✓", ": «hold 1» ⏎"])
def test_a_held_report_is_not_asked_about_again(gm, holding):
    screen = gm(*SURVEY).keys(holding)
    day = screen["day"]
    assert (screen.keys("t [how long: 6m]")["day"], screen["profit"]) == (day + 180, 40)


@pytest.mark.parametrize(
    ("answer", "day", "state"), [("[then] ⏎", 365, "permanent"), ("[then: Stop here]", 210, "spiralling")]
)
def test_time_goes_on_past_a_misfortune_unless_the_gm_stops_it(gm, answer, day, state):
    screen = gm(*AUDIT).keys(f"t [how long: 1y] {answer}")
    assert (screen["day"], screen["misfortunes/Audit/state"]) == (day, state)
    assert screen.keys("u")["day"] == 0


def test_a_hidden_misfortune_and_its_day_are_named_only_behind_the_veil(gm):
    screen = gm("misfortune Cult start=1 limit=9 hidden=yes").keys("t [how long: 1y] [then]")
    assert screen.shows("something behind the veil") and not screen.shows("Cult") and not screen.shows("210")
    assert screen.keys("v").shows("on Day 210, Cult comes one step from permanent")
    assert not screen.keys("↓").shows("Cult")
    assert not screen.keys("⎋ z").shows("Cult")
    assert screen.keys("✓")["day"] == 210 and not screen.shows("Cult")
