"""What Enter does by default, and what a prompt says before it."""

import pytest

from factorum_core.model.errors import Refusal

ORDER = [
    "dynasty profit=40",
    "asset Crew",
    "asset Tender kind=ship",
    "declare background who=Dane name=Far months=2 hirelings=Crew with=Tender",
]


def test_a_grave_report_is_read_whole_above_the_upkeep_that_follows(gm):
    screen = gm(*ORDER, "roll 1 d100=30 outcome=99 severity=99 time=60", "advance days=60", size=(80, 24))
    screen.keys("␣ [a report waits: Reveal]")
    assert screen.shows("Upkeep · Crew") and screen.shows("The High Factorum reports") and screen.shows("in doubt")
    assert not screen.shows("and more before this")


@pytest.mark.parametrize(
    ("story", "meant"),
    [
        ("a [endeavour: Income] «Navigaton»", "Navigation"),
        ("a [endeavour: Training] «Awarness»", "Awareness"),
        ("n [what: skill] «Comerce»", "Commerce"),
    ],
)
def test_a_misspelt_skill_is_questioned(gm, story, meant):
    screen = gm().keys(story)
    assert screen.shows("did you mean this?") and screen.shows(f"▸{meant}")


def test_free_slots_are_offered_beside_passing_time(gm):
    screen = gm("declare scout who=Vex area=Docks", size=(120, 36))
    assert screen.shows("A go round")
    assert screen.keys("␣ [how long: First go round]").shows("Declare for Vex")


def test_r_with_nothing_to_roll_points_to_the_log(gm):
    screen = gm("declare income who=Vex skill=Stealth", "roll 1 d100=20", "advance", "resolve")
    assert screen.keys("r").shows("e on a roll in the log corrects it")


FLEET = [
    "dynasty profit=40",
    "asset Tender kind=ship",
    "asset Lance kind=ship",
    "component Tender Barracks",
    "component Lance Munitorium",
    "venture Siege",
    "objective Siege Landing themes=military",
]
AWAY = "declare background who=Dane name=Far months=24 with=Tender"


def test_a_ship_that_is_away_adds_no_points(gm, table):
    assert gm(*FLEET, AWAY).keys("w [award: Landing]")["ventures/Siege/earned"] == 25
    with pytest.raises(Refusal, match="Tender cannot have been there"):
        table.run("objective Siege Landing ships=Tender")


@pytest.mark.parametrize("story", ["w [award: Landing]", "2 e [change: Landing] [change: state] [state: done]"])
def test_with_several_ships_at_hand_the_gm_is_asked_which_were_there(gm, story):
    assert gm(*FLEET).keys(f"{story} [ships: Tender]")["ventures/Siege/earned"] == 100


CRAFT = [
    "character Vex tech_priest=yes",
    "skill Vex Tech total=90",
    "declare craft who=Vex item=Auspex price=100 availability=common needed=1",
    "roll 1 d100=10",
    "advance",
]


def test_a_critical_craft_asks_for_its_quality(gm):
    screen = gm(*CRAFT).keys("␣ [d100: 11] ✓")
    assert screen["characters/Vex/items/Auspex/qualities"] == ["Durable"]


def test_a_quality_that_a_script_left_unnamed_is_a_thing_to_do(gm):
    assert gm(*CRAFT, "resolve 1 d100=11", size=(120, 36)).shows("name the quality of Auspex")


@pytest.mark.parametrize(("lines", "story"), [([], "t [how long: 3m] ⏎"), (["advance days=60"], "␣ ⏎")])
def test_enter_on_a_due_report_reads_it_first(gm, lines, story):
    screen = gm(*ORDER, "roll 1 d100=30 outcome=1 time=60", *lines).keys(story)
    assert screen.shows("The High Factorum reports") and len(screen["endeavours"]) == 1
