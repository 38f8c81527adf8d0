"""Ships and voyages, by their keys. Twins differ only in a voyage's usual days, and so in its true length."""

import pytest

from factorum_core.model.errors import Refusal
from factorum_saves.store.home import Home, new_history
from tests.stories.conftest import PARTY, propose
from tests.stories.dynasty_budgets import BUDGETS
from tests.tui.test_twins import outlets

FLEET = (
    "campaign games=rogue-trader",
    "dynasty profit=40",
    "asset Orsolo kind=ship place=Footfall stores=180",
)
SAILED = (*FLEET, "declare voyage who=Mira with=Orsolo to=Zayth days=10", "roll 1 d100=35")  # due on day 96
SURVEY = ("declare background who=Dane name=Survey days=20", "roll 2 d100=20 time=60")


def test_from_declaring_to_arrival_within_the_budget(gm):
    screen = gm(*FLEET).keys(BUDGETS["voyage"].keys)
    assert (screen["day"], screen["assets/Orsolo/place"], screen["assets/Orsolo/stores"]) == (96, "Zayth", 172)
    assert screen.keys("p").shows("Orsolo arrives at Zayth after 8 days in the warp")
    assert (screen.keys("⎋ u")["day"], screen["assets/Orsolo/place"]) == (0, "Footfall")
    assert screen.keys("U")["assets/Orsolo/place"] == "Zayth"


def test_an_explorer_who_cannot_navigate_is_not_given_the_helm_unasked(gm):
    screen = gm(*FLEET).keys("jjj a [endeavour: Voyage] [who navigates] ⏎ [destination: Zayth] [days: 5] [d100: 35]")
    assert screen["endeavours/1/who"] == ["Mira"]


def test_a_peek_tells_of_the_encounters(gm):
    screen = gm(*SAILED).keys("t")
    assert screen.shows("Until arrival") and not screen.shows("1 encounter")
    assert screen.keys("v").shows("1 encounter owed · 8 days in the warp")


def test_a_ship_that_is_off_course_comes_out_where_the_gm_says(gm):
    screen = gm(*SAILED, "roll 1 d100=59").keys("␣ [how long: Until arrival] [place: Grace]")
    assert (screen["day"], screen["assets/Orsolo/place"]) == (240, "Grace")


def test_a_ship_that_is_nowhere_in_particular_is_simply_off_course(gm):
    screen = gm(*SAILED, "roll 1 d100=59", "advance days=240", "resolve 1")
    assert screen.shows("Orsolo · off course")
    assert screen.keys(": «declare voyage who=Mira with=Orsolo to=Zayth days=1» ⏎").shows("guide Orsolo to Zayth")


def test_a_report_waits_for_the_arrival_with_no_question(gm):
    screen = gm(*SAILED, *SURVEY).keys("t [how long: 30] [if it does: Arrive]")
    assert screen["day"] == 30 and screen.shows("Space pass time until arrival") and not screen.shows("1 report waits")
    assert screen.keys("␣ ⏎")["day"] == 96 and screen.shows("Space report on Survey")


def test_a_stretch_of_time_stops_at_the_arrival_and_offers_the_rest(gm):
    screen = gm(*SAILED).keys("t [how long: 100] [if it does: Arrive]")
    assert (screen["day"], screen["assets/Orsolo/place"]) == (96, "Zayth")
    assert screen.shows("Space pass the other 4 days")


def test_a_ship_that_was_kept_waiting_arrives_at_once(gm):
    screen = gm(*SAILED).keys("t [how long: 100] [if it does: Go on] t ⏎")
    assert (screen["day"], screen["assets/Orsolo/place"], screen["assets/Orsolo/stores"]) == (100, "Zayth", 168)


def test_an_arrival_that_another_gm_has_made_passes_no_time(gm, table):
    screen = gm(*SAILED, "reminder Fleet days=9").keys("t ⏎")
    table.script(["advance days=96", "resolve 1"])
    assert screen.follow().keys("⏎")["day"] == 96


def test_a_hidden_misfortune_can_be_shown_at_its_last_step(gm):
    screen = gm(*SAILED, "misfortune Cult start=1 limit=4 every=30 hidden=yes").keys("t ⏎")
    assert not screen.shows("Cult")
    screen.keys("[then: Stop and show it]")
    assert (screen["day"], screen["misfortunes/Cult/hidden"], screen["profit"]) == (60, False, 37)
    assert screen.keys("u")["misfortunes/Cult/hidden"]


def test_passing_time_asks_when_stores_run_out(gm):
    screen = gm(*FLEET).keys("t [how long: 200]")
    assert screen.shows("In 180 days, on Day 180, Orsolo runs out of stores")
    assert screen.keys("[then: Go on]")["assets/Orsolo/stores"] == -20


def test_the_debrief_offers_the_ships_once_its_days_have_passed(gm):
    screen = gm(*FLEET, "adventure start").keys("m [next: Debrief] [it lasted: 30] ✓")
    assert screen.shows("The ships after the adventure") and screen["assets/Orsolo/stores"] == 150
    screen.keys("[change: hull] [hull: 31] [change: port] [port: yes] [change: Done]")
    assert (screen["assets/Orsolo/hull"], screen["assets/Orsolo/port"], screen.app.dash.prompt) == (31, True, None)


def test_so_does_the_debrief_of_a_campaign_of_both_games(gm):
    assert gm(*FLEET[1:], "mission start").keys("m [next: Debrief] ✓").shows("The ships after the mission")


def test_a_component_is_acquired(gm):
    screen = gm(*FLEET).keys("y [name: Barracks] [kind: component] [ship: Orsolo] [d100: 5]")
    assert screen["assets/Orsolo/components/Barracks/points"] == 100


def test_a_homebrew_voyage_has_the_usual_prompts(gm):
    screen = gm(*FLEET, """homebrew '{"key": "voyage", "title": "Cruise"}'""").keys("j a")
    assert screen.shows("Cruise") and not screen.shows("Voyage")
    assert screen.keys("[endeavour: Cruise] ✓")["endeavours/1/name"] == "Cruise"


def test_a_typed_declaration_stays_out_of_the_command_history(gm):
    screen = gm(*FLEET).keys(": «declare voyage who=Mira with=Orsolo to=Zayth days=47» ⏎ : ↑")
    assert screen["endeavours/1/fields/days"] == 47 and not screen.shows("47")


def test_the_usual_days_can_be_amended_at_sea(gm, table):
    screen = gm(*SAILED, "advance days=30")
    table.run(f"amend {table.read().history.next_number - 3} days=2")
    assert (screen["endeavours/1/sealed/due_day"], screen["endeavours/1/stage"]) == (24, "due")


def test_a_player_cannot_set_the_days(gm, table):
    gm(*FLEET)
    with pytest.raises(Refusal, match="only the GM can set days"):
        propose(table, "Mira", "declare voyage who=Mira with=Orsolo to=Zayth days=1")


# Each is played in both twins, and every screen on the way is compared. The shorter voyage is due on day 24.
DECLARED = ["a vo ⏎ ⏎ «Zayth» ⏎", "{days}", "⎋", "z", "⏎", "50", "⏎"]
PROPOSED = ["␣", "[answer: Accept]", "{days}", "⏎", "50 ⏎"]
AT_SEA = [
    *["t", "⏎", "[then: Stop here]", "␣", "⎋"],
    *["t [how long: 40]", "[if it does: Go on]", "␣", "⎋ ⎋"],
    *["2 G", "⏎", "⎋ e", "⎋ r", "⎋ d", "⎋ ⎋", "1 g ⏎", "⎋ P", "⎋ p", "⎋", "m ⏎", "⎋ ⎋"],
    *["4 / «guide» ⏎ e", "[change: days]", "⎋ ⎋ : «roll »", "⎋ u", "U"],
]


def played(home, cli, dashboard, days, opening, ending):
    campaign = home.create("saga", new_history("Saga"))
    campaign.script([*PARTY.splitlines(), *FLEET, "reminder Fleet days=9"])
    if opening is PROPOSED:
        propose(campaign, "Mira", "declare voyage who=Mira with=Orsolo to=Zayth")
    screen, seen = dashboard(campaign), {}
    for at, keys in enumerate([*opening, *AT_SEA]):
        seen[f"the dashboard after {at}: {keys}"] = screen.keys(keys.format(days=days)).text
    stage = screen["endeavours/1/stage"]
    for line in (*SURVEY, "advance days=30", *ending):
        result = cli("do", "saga", *line.split())
        seen[line] = (result.exit_code, result.output)
    return stage, seen | dict(outlets(cli, campaign, [["enter"], ["enter", "escape", "a", "v", "enter"]]))


@pytest.mark.parametrize(("opening", "ending"), [(DECLARED, []), (PROPOSED, ["cancel 1"])], ids=["gm", "player"])
def test_a_voyage_that_is_due_looks_like_one_that_is_not(opening, ending, cli, dashboard, tmp_path, monkeypatch):
    twins = []
    for days in (2, 47):
        monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / str(days)))
        twins.append(played(Home(), cli, dashboard, days, opening, ending))
    (one_stage, one), (other_stage, other) = twins
    assert (one_stage, other_stage) == ("due", "underway")
    assert [outlet for outlet in one if one[outlet] != other[outlet]] == []
