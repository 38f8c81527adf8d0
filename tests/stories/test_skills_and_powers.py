"""What the prompts say of a minor psychic power's price, and of a specialisation that a character lacks."""

from tests.stories.conftest import waiting


def test_the_gm_is_offered_a_minor_power_at_its_price(gm):
    screen = gm("give Vex xp=70").keys("S [do: Advance] [on: A minor] [talent: Lull] ✓")
    assert screen["characters/Vex/xp"] == 10


def test_a_players_minor_power_waits_for_the_gm_to_see_it(table, gm, seat):
    table.run("give Vex xp=70")
    seat(table, "Vex").keys("a [choose: Advance] [improve: A minor] [talent: Lull] ✓")
    assert waiting(table) == [("Vex", "Learn the minor power Lull")]
    seat(table, "Mira").keys("a [choose: Income] ✓")
    screen = gm().keys("␣")
    assert screen.shows("check its minor rank")
    assert screen.keys("[answer: Vex] [answer: Accept] ✓")["characters/Vex/xp"] == 10


def test_a_roll_says_when_a_skill_stands_in_for_its_specialisation(gm):
    screen = gm("declare garner who=Vex faction=Administratum").keys("␣")
    assert screen.shows("Rapport 45; no Rapport (Charm) on the sheet")
    screen = gm('skill Vex "Rapport (Charm)" total=45').keys("␣")
    assert screen.shows("Rapport (Charm) 45") and not screen.shows("on the sheet")


def test_an_assist_says_so_too(gm):
    screen = gm("dynasty profit=40", "declare background who=Dane name=Survey days=100 profit=2")
    screen.keys("2 e [do: Assist] [who assists: Mira] [skill: Navigation (Warp)] [d100]")
    assert screen.shows("no Navigation (Warp) on the sheet")
