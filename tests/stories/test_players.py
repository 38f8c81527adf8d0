"""The display and the seats."""

import random

import pytest

from factorum_saves import demo
from factorum_saves.store.inbox import Inbox
from tests.stories.test_hands import random_story


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_p_previews_the_display_exactly(home, dashboard, display, size):
    campaign = demo.open_demo(home)
    assert dashboard(campaign, size).keys("V p").strips == display(campaign, size).strips


def test_the_display_follows_the_save_and_undo(table, display):
    screen = display(table)
    table.script(["declare income who=Vex skill=Stealth", "roll 1 d100=23"])
    assert screen.follow().shows("23 against 45")
    table.run("undo")
    assert not screen.follow().shows("23 against 45")


def test_in_a_mission_the_display_shows_the_boons_unspent(table, display):
    table.script(["boon Vex advantage Stealth", "boon party superiority", "mission start", "spend party superiority"])
    left = [line[:40] for line in display(table).text.splitlines()[9:]]
    assert any("Advantage on one Stealth" in line for line in left) and not any("Superiority" in line for line in left)


def test_a_list_that_does_not_fit_pages_by_itself(table, display):
    table.script([f"declare scout who=Vex area=Zone{n:02} waive=yes" for n in range(20)])
    screen, seen = display(table), ""
    for _ in range(3):
        seen += screen.text
        screen.app.call_later(screen.app.turn_page)
        screen.keys("")
    assert all(f"Scout Zone{n:02}" in seen for n in range(20))


def test_a_proposal_is_accepted(table, gm, seat):
    player = seat(table, "vex").keys("a in")
    assert player.shows("about 218 solars")
    screen = gm().keys("j a sc ⏎ «Spi»")
    assert player.keys("⏎ ⏎").shows("Income: waits for the GM")
    assert screen.follow().shows("1 proposal waits") and screen["endeavours"] == []
    screen.keys("«re» ⏎ 2 G ⏎ ⏎")
    assert [e["name"] for e in screen["endeavours"]] == ["Scout Spire", "Income"]
    assert player.follow().shows("Income: accepted")


def test_a_proposal_is_changed_or_declined(table, gm, seat):
    player = seat(table, "Vex").keys("a ba ⏎ «900» ⏎ 20 ⏎ a sc ⏎ «The palace» ⏎")
    screen = gm().keys("␣ risk ⏎ ⌫⌫ 5 ⏎ ⏎ ␣ de ⏎ «Not yet» ⏎")
    assert [e["fields"] for e in screen["endeavours"]] == [{"amount": 900, "risk": 5}]
    assert player.follow().shows("declined, “Not yet”") and player.shows("accepted with changes")


def test_a_proposal_that_no_longer_fits_can_only_be_declined(table, gm, seat):
    seat(table, "Vex").keys("a ba ⏎ «900» ⏎ 20 ⏎")
    screen = gm("give Vex solars=-500").keys("␣")
    assert screen.shows("cannot pay 900") and not screen.shows("Accept ")


def test_a_seat_follows_its_character_through_a_rename(table, seat):
    player = seat(table, "Vex")
    table.run("rename character Vex to=Harlan")
    player.follow().keys("a sc ⏎ «Docks» ⏎")
    assert [each.who for each in Inbox(table.folder).waiting()] == ["Harlan"]


def test_proposals_are_limited_in_number(table, seat):
    player = seat(table, "Vex").keys("a sc ⏎ «Docks» ⏎" * 5)
    assert len(Inbox(table.folder).waiting()) == 4 and player.shows("already wait for the GM")


@pytest.mark.parametrize("seed", range(3))
def test_no_keys_at_a_seat_can_change_the_campaign(home, seat, seed):
    rng, campaign = random.Random(seed), demo.open_demo(home)
    before, player = campaign.stamp(), seat(campaign, "Ilse Varrow")
    for _ in range(80):
        player.keys(random_story(rng, 7))
    assert campaign.stamp() == before and Inbox(campaign.folder).waiting()


def test_a_seat_is_told_when_an_acceptance_is_undone(table, gm, seat):
    player = seat(table, "Vex").keys("a in ⏎ ⏎")
    gm().keys("␣ ⏎ u")
    assert player.follow().shows("accepted, but since taken back")


def test_a_rogue_trader_player_proposes_an_order_and_the_gm_sets_its_reward(table, gm, seat):
    table.run("dynasty profit=40")
    seat(table, "Dane").keys("a back ⏎ «Trade run» ⏎ «60» ⏎")
    fields = gm().keys("␣ profit ⏎ 2 ⏎ ⏎")["endeavours/1/fields"]
    assert fields.items() >= {"name": "Trade run", "days": 60, "profit": 2}.items()


def test_players_are_told_what_a_homebrew_roll_will_really_bring(table, cli):
    recipe = (
        '{"key": "beg", "title": "Beg", "test": {"skill": "Rapport"}, "success": [{"effect": "money", "amount": 7}]}'
    )
    table.script([f"homebrew '{recipe}'", "declare beg who=Vex", "roll 1 d100=10"])
    assert "Vex gains 7 solars" in cli("show", "saga").stdout
