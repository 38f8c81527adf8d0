"""Shopping from the catalogue, the stash and refunds, on the dashboard and at a seat."""

import pytest

from factorum_core.model.errors import Refusal
from tests.stories.conftest import propose, waiting

LISTED = ("world Voll kind=hive", "catalogue Auspex price=300 availability=rare", "catalogue Rope price=20")


@pytest.mark.parametrize("opening", ["S ⏎ rop ⏎ ⏎", "S a ⏎ rap ⏎"])
def test_one_enter_too_many_spends_nothing(gm, opening):
    screen = gm(*LISTED, "give Vex xp=500").keys(opening)
    before = screen["characters/Vex"]
    assert screen.shows("(done)")
    assert screen.keys("⏎")["characters/Vex"] == before and not screen.shows("(done)")


def test_the_search_shows_prices_and_takes_a_new_name(gm):
    screen = gm(*LISTED).keys("S ⏎ «spe»")
    assert screen.shows("300 solars, rare") and not screen.shows("20 solars")
    assert screen.keys("↓ ⏎ [price: 5] ✓")["catalogue/spe/price"] == 5


def test_a_count_and_another_price_are_one_key_from_the_die(gm):
    screen = gm(*LISTED).keys("S ⏎ aus ⏎ [⇥ count: 2] [⇥ price: 100] [d100: 35]")
    assert screen.shows("Vex buys Auspex ×2 for 200 solars (35 against 35)")
    assert screen["catalogue/Auspex/price"] == 300


def test_selling_asks_how_many_and_stays_open(gm):
    screen = gm(*LISTED, "item Vex Rope count=3").keys("S [do: Sell] [sell: Rope] [count: 2] [sell: Rope] ✓")
    assert (screen["characters/Vex/solars"], screen["characters/Vex/items"]) == (1030, [])


def test_prices_are_listed_changed_and_removed(gm):
    screen = gm(*LISTED).keys("S [do: Catalogue] [item: Lamp] [price: 9] [availability: scarce]")
    screen.keys("[item: Rope] [change: price] [price: 25] [item: Auspex] [change: remove] ✓")
    assert [tuple(row.values()) for row in screen["catalogue"]] == [("Rope", 25, "common"), ("Lamp", 9, "scarce")]


def test_a_listed_item_is_crafted_and_commissioned_with_no_price_asked(gm):
    screen = gm(*LISTED, "character Vex tech_priest=yes", "skill Vex Tech total=40", "expert Tull kind=tech-priest")
    screen.keys("a [endeavour: Crafting] aus ⏎ ✓ a [endeavour: Commission] aus ⏎ ✓")
    assert screen["characters/Vex/solars"] == 1000 - 75 - 300


def test_the_stash_by_keys(gm):
    screen = gm("item Vex Rope count=3").keys("S [do: Stash] [what: Put in: Rope] [count: 2]")
    screen.keys("S [do: Pass on] [what: Money] [to: The stash] [solars: 70]")
    screen.keys("j S [do: Stash] [what: Take out: Money] [solars: 30]")
    assert (screen["stash/solars"], screen["stash/items/#"], screen["characters/Mira/solars"]) == (40, 2, 330)
    assert screen.keys("G").shows("40 solars · Rope ×2")
    assert screen.keys("d [what: Rope] ✓")["stash/items/#"] == 1


def test_a_refund_is_shown_first(gm):
    screen = gm("give Vex xp=70", "learn Vex talent=Lucky cost=70").keys("S [do: Advance] [on: Refund] «luc»")
    assert screen.shows("Vex gives up Lucky, and has 70 XP back, making 70")
    assert screen.keys("⏎")["characters/Vex/xp"] == 70


def test_a_player_picks_a_listed_item_and_the_gm_sees_its_price(gm, table, seat):
    screen = gm(*LISTED)
    seat(table, "Vex").keys("a [choose: Buy] aus ⏎ [count: 2]")
    assert waiting(table) == [("Vex", "Buy Auspex ×2 (rare) for 600 solars")]
    assert screen.keys("␣").shows("Auspex ×2 costs 600 solars · 35% to find")


def test_a_players_price_is_listed_only_once_the_gm_approves_it(gm, table):
    screen = gm()
    propose(table, "Vex", "buy Vex Lamp price=1")
    with pytest.raises(Refusal, match="not in the catalogue"):
        propose(table, "Vex", "buy Vex Lamp")
    assert screen["catalogue"] == []
    assert screen.keys("␣ [answer: Accept]")["catalogue/Lamp/price"] == 1


def test_a_player_takes_from_the_stash_what_they_named_though_it_is_renamed(gm, table, seat):
    screen = gm("item stash Rope", "item Mira Rope")
    seat(table, "Mira").keys("a [choose: Stash] [what: Take out: Rope] ✓")
    assert waiting(table) == [("Mira", "Take Rope from the stash")]
    with pytest.raises(Refusal):
        propose(table, "Mira", "stash Mira take item=Rope")
    with pytest.raises(Refusal, match="only the GM"):
        propose(table, "Mira", "learn Mira skill=Rapport refund=yes")
    table.script(["rename item Rope who=stash to=Cord", "remove item Rope who=Mira"])
    assert screen.keys("␣ [answer: Accept]")["characters/Mira/items/@0/name"] == "Cord"


def test_two_who_missed_the_mission_are_each_found_by_a_few_letters(gm):
    screen = gm("mission start").keys("m [next: Debrief] [who missed it] «mi, da»")
    assert screen.shows("with Mira")
    screen.keys("⏎ ✓")
    assert [who["xp"] for who in screen["characters"]] == [50, 0, 50, 0]


def test_a_scarce_item_is_said_to_be_uncertain_before_the_world_is_known(gm):
    screen = gm("catalogue Auspex price=300 availability=scarce").keys("S [do: Buy] «aus»")
    assert screen.shows("Auspex costs 300 solars · scarce, so it may not be found")
