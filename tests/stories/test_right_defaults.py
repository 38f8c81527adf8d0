"""What Enter does by default, and what a prompt says before it."""

import pytest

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
    screen = gm("declare scout who=Vex area=Docks")
    assert screen.shows("A all in turn")
    assert screen.keys("␣ [how long: First go round]").shows("Declare for Vex")


def test_r_with_nothing_to_roll_points_to_the_log(gm):
    screen = gm("declare income who=Vex skill=Stealth", "roll 1 d100=20", "advance", "resolve")
    assert screen.keys("r").shows("e on a roll in the log corrects it")
