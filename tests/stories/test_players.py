"""The display and the seats."""

import random

import pytest

from factorum_core.model.errors import Refusal
from factorum_saves import demo
from tests.stories.conftest import propose, waiting
from tests.stories.test_hands import random_story


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_p_previews_the_display_exactly(home, dashboard, display, size):
    campaign = demo.open_demo(home)
    assert dashboard(campaign, size).keys("V ⏎ p").strips == display(campaign, size).strips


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
    screen = gm().keys("j a [endeavour: Scout] [area] «Spi»")
    assert player.keys("✓").shows("Income: waits for the GM")
    assert screen.follow().shows("1 proposal waits") and screen["endeavours"] == []
    screen.keys("«re» ✓ 2 G ⏎ ✓")
    assert [e["name"] for e in screen["endeavours"]] == ["Scout Spire", "Income"]
    assert player.follow().shows("Income: accepted")


def test_a_proposal_is_changed_or_declined(table, gm, seat):
    player = seat(table, "Vex")
    player.keys("a [choose: Banking] [amount: 900] [risk: 20] ✓ a [choose: Scout] [area: The palace] ✓")
    screen = gm().keys("␣ [answer: Vex: Invest] [answer: Change risk] [risk] ⌫⌫ 5 ⏎ ✓")
    screen.keys("␣ [answer: Decline] [answer: Not yet] ✓")
    assert [e["fields"] for e in screen["endeavours"]] == [{"amount": 900, "risk": 5}]
    assert player.follow().shows("declined, “Not yet”") and player.shows("accepted with changes")


def test_a_proposal_that_no_longer_fits_can_only_be_declined(table, gm, seat):
    seat(table, "Vex").keys("a [choose: Banking] [amount: 900] [risk: 20] ✓")
    screen = gm("give Vex solars=-500").keys("␣")
    assert screen.shows("cannot pay 900") and not screen.shows("Accept ")


def test_a_seat_follows_its_character_through_a_rename(table, seat):
    player = seat(table, "Vex")
    table.run("rename character Vex to=Harlan")
    player.follow().keys("a [choose: Scout] [area: Docks] ✓")
    assert waiting(table) == [("Harlan", "Scout Docks")]


def test_proposals_are_limited_by_slots(table, seat):
    player = seat(table, "Vex").keys("a [choose: Scout] [area: Docks] ✓ " * 2 + "a [choose: Scout]")
    assert len(waiting(table)) == 2 and player.shows("needs a free slot from Vex")


@pytest.mark.parametrize("seed", range(3))
def test_no_keys_at_a_seat_can_change_the_campaign(home, seat, seed):
    rng, campaign = random.Random(seed), demo.open_demo(home)
    before, player = campaign.stamp(), seat(campaign, "Ilse Varrow")
    for _ in range(80):
        player.keys(random_story(rng, 7))
    assert campaign.stamp() == before and waiting(campaign)


def test_an_undone_acceptance_returns_to_the_queue(table, gm, seat):
    player = seat(table, "Vex").keys("a [choose: Income] ✓")
    screen = gm().keys("␣ ✓")
    assert player.follow().shows("Income: accepted")
    assert screen.keys("u").shows("1 proposal waits") and player.follow().shows("Income: waits for the GM")
    assert screen.keys("␣ ✓")["endeavours/1/name"] == "Income" and waiting(table) == []


def test_a_player_proposes_an_order_and_the_gm_sets_its_time_reward_and_assists(table, gm, seat):
    table.run("dynasty profit=40")
    assert seat(table, "Dane").keys("a [choose: Order] [name: Trade run] ✓").shows("Trade run: waits for the GM")
    screen = gm().keys("␣ [standard time: 2] [⇥ assists]")
    assert screen.shows("assists >")
    fields = screen.keys("[assists: 1] [reward: 2] ✓")["endeavours/1/fields"]
    assert fields.items() >= {"name": "Trade run", "days": 60, "profit": 2, "assists": 1}.items()


def test_a_seat_and_its_proposal_do_not_pass_to_a_newcomer_of_the_old_name(table, gm, seat):
    player = seat(table, "Vex").keys("a [choose: Scout] [area: Docks] ✓")
    screen = gm("rename character Vex to=Harlan", "character Vex")
    assert player.follow().shows("━ Harlan ━") and not seat(table, "Vex").shows("Proposed")
    player.keys("a [choose: Scout] [area: Spire] ✓")
    assert screen.keys("␣ [answer: Harlan: Scout Docks] [answer]").shows("Harlan proposes Scout Docks")
    assert [e["who"] for e in screen.keys("✓ 2 G ⏎ ✓")["endeavours"]] == [["Harlan"], ["Harlan"]]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("declare scout who=Dane area=Docks waive=yes", "only the GM can set waive"),
        ("declare background who=Dane name=Trade profit=50", "only the GM can set profit"),
        ("declare background who=Dane name=Trade days=1", "only the GM can set days"),
        ("declare background who=Dane name=Trade assists=3", "only the GM can set assists"),
        ("declare scout who=Vex area=Docks", "only for Dane"),
        ("give Dane solars=+500", "not something that a player can propose"),
    ],
)
def test_the_feed_keeps_only_what_a_player_may_propose(table, line, reason):
    with pytest.raises(Refusal, match=reason):
        propose(table, "Dane", line)
    assert waiting(table) == []


def test_players_are_told_what_a_homebrew_roll_will_really_bring(table, cli):
    recipe = (
        '{"key": "beg", "title": "Beg", "test": {"skill": "Rapport"}, "success": [{"effect": "money", "amount": 7}]}'
    )
    table.script([f"homebrew '{recipe}'", "declare beg who=Vex", "roll 1 d100=10"])
    assert "Vex gains 7 solars" in cli("show", "saga").stdout
