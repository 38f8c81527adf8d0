"""An evening of Imperium Maledictum, from the debrief to the briefing, by its keys."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "events"
NINE = "[Weapon Skill] " + "«31» ⏎ " * 8 + "[Fellowship: 31]"
ALONE = "campaign games=maledictum"


def test_ending_a_mission_at_once_awards_nothing(gm):
    screen = gm("mission start").keys("m [next: End it] ✓")
    assert (screen["phase"], screen["characters/Vex/xp"], screen["characters/Vex/solars"]) == ("declare", 0, 1000)


def test_a_debrief_goes_round_the_table_as_one_undo_step(gm):
    screen = gm("influence Vex Inquisition value=1", "mission start")
    screen.keys("m [next: Debrief] [XP: 65] [pay: 40] [then: Go round the table] [brings back]")
    screen.keys("[brings back: Influence] [faction: Inquisition] [change: 2] [brings back: Corruption] [corruption: 1]")
    screen.keys("[brings back] ⏎")
    screen.keys("[brings back: Injury] [name: Burns] [brings back: Loot] [name: Knife] [brings back] ⏎ [brings back] ⏎")
    screen.keys("[brings back]")
    assert screen["phase"] == "mission"
    vex, mira, *_ = screen.keys("✓")["characters"]
    assert (vex["xp"], vex["solars"], vex["influence"], vex["corruption"]) == (65, 1040, {"Inquisition": 3}, 1)
    assert (mira["injuries"], [item["name"] for item in mira["items"]]) == (["Burns"], ["Knife"])
    screen.keys("u")
    assert (screen["phase"], screen["characters/Vex/xp"], screen["characters/Mira/injuries"]) == ("mission", 0, [])


def test_a_reminder_that_falls_in_a_debriefs_days_is_raised_behind_the_veil(gm):
    screen = gm("reminder 'Hale calls' days=5", "mission start").keys("m [next: Debrief] [it lasted] «10»")
    assert screen.shows("v shows what lies ahead") and not screen.shows("Hale calls")
    assert screen.keys("v").shows("Hale calls")


def test_a_skill_that_is_on_the_sheet_is_not_taken_for_its_specialisation(gm):
    assert gm().keys("n [what: skill] [skill: stealth]").shows("That skill is already entered")


def test_a_new_patron_is_asked_for_faction_and_pay(gm):
    patron = gm().keys("n [what: patron] [name: Kael] [faction: Inquisition] [pay: good] ✓")["patron"]
    assert (patron["name"], patron["faction"], patron["pay"]) == ("Kael", "Inquisition", "good")


def test_a_patrons_boon_is_ticked_off_and_comes_back(gm):
    screen = gm("patron-boon Writ once=yes", "mission start").keys("s ✓")
    assert screen["patron/boons/Writ/used"]
    assert not screen.keys("m ✓")["patron/boons/Writ/used"]


def test_events_show_their_odds_and_what_a_die_brings(gm):
    screen = gm("mission start", "mission end").keys("␣ [d100]")
    assert screen.shows("37% bends the downtime · 37% has some other effect · 26% changes nothing")
    assert screen.keys("12").shows("A clerk's error: Vex pays 50 solars")
    assert screen.keys("✓")["characters/Vex/solars"] == 950
    assert screen.shows("Event · Mira")


def test_space_offers_events_after_each_mission_until_the_table_declines_them(gm):
    screen = gm("mission start", "mission end")
    assert screen.shows("Space roll an event for Vex")
    assert screen.keys("␣ [d100: No more events] [endeavour]").shows("Declare for Vex")
    assert screen.keys("⎋ ␣ [d100: We play without events]").shows("Space declare for Vex")
    assert screen.keys("m ✓ ⎋ m [next: End it]").shows("Space declare for Vex")


def test_an_event_is_named_from_the_same_step_and_stays_on_show(gm):
    screen = gm("mission start", "mission end").keys("␣ [d100: Name one yourself] [who: Vex] [name: Fever] [sl: -1] ✓")
    assert screen.keys("j k").shows("Fever (−1 SL)")


def test_n_has_one_way_to_add_a_character_and_no_events(gm):
    screen = gm().keys("n")
    for gone in ("sheet", "event"):
        assert not screen.keys(f"«{gone}»").shows(f"▸{gone}")
        screen.keys("⌫" * len(gone))
    assert screen.keys("«char»").shows("▸character ")
    assert screen.keys("⎋ n [what: character] [name: Ansa] [Weapon Skill] ⏎")["characters/Ansa/characteristics"] == {}


def test_a_table_of_events_is_imported_by_key(gm):
    screen = gm().keys("i [file]").paste(str(EXAMPLES / "voidship.toml")).keys("✓")
    assert screen.keys(": ⏎ [command: event] [d100] 15").shows("Pressed into a work gang")


def test_a_first_scarce_purchase_asks_for_the_world_and_shows_the_odds(gm):
    screen = gm().keys("S [item: Auspex] [price: 100] [availability: scarce] [world: Voll] [kind]")
    assert screen.shows("scarce 75% · rare 35%")
    assert screen.keys("[kind: hive] [d100]").shows("75% to find")
    assert screen.keys("[d100: 76] ✓").shows("looks in vain") and screen["characters/Vex/solars"] == 1000


def test_selling_and_handing_over(gm):
    screen = gm("item Vex Knife", "item Vex Auspex").keys("S [do: Sell] [sell: Knife] [price: 51] ✓ ⎋")
    assert screen["characters/Vex/solars"] == 1025
    screen.keys("S [do: Pass on] [what: Auspex] [to: Orl] ✓")
    assert (screen["characters/Vex/items"], screen["characters/Orl/items/@0/name"]) == ([], "Auspex")


def test_an_advance_shows_its_price_and_totals_first(gm):
    screen = gm("give Vex xp=120").keys("S [do: Advance] [on] ↓")
    assert screen.shows("Vex advances Stealth to 50 (Stealth (Hide) 55) for 100 XP, leaving 20")
    assert screen["characters/Vex/xp"] == 120


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_a_successor_is_the_first_heir_offered(gm, status):
    screen = gm("item Vex Knife").keys(f"e [what: Status] [status: {status}] ✓")
    screen.keys(f"[then: Enter a successor] [name: Ansa] {NINE} ✓ ✓")
    assert (screen["characters/Ansa/solars"], screen["characters/Ansa/items/@0/name"]) == (1000, "Knife")
    assert screen["characters/Vex/solars"] == 0


def test_round_the_table_passes_over_whoever_is_skipped(gm):
    screen = gm("rule slots=1").keys("A [endeavour: Scout] [area: Docks] ✓")
    screen.keys("[endeavour: Skip] [endeavour: Scout] [area: Spire] ✓ [endeavour: Skip] ✓")
    assert [who["slots"] for who in screen["characters"]] == [0, 1, 0, 1]
    assert screen.keys("t").shows("Slots still unspent: Mira 1, Dane 1")


def test_a_declared_endeavour_is_changed_in_one_step(gm):
    screen = gm("declare scout who=Vex area=Docks").keys("2 e [do: Change it] [area] ⌫⌫⌫⌫⌫ «Spire» ✓")
    assert [e["fields"] for e in screen["endeavours"]] == [{"area": "Spire"}]
    assert screen["characters/Vex/slots"] == 1
    assert [e["fields"] for e in screen.keys("u")["endeavours"]] == [{"area": "Docks"}]


def test_catching_up_serves_this_mission(gm):
    screen = gm("mission start").keys("a")
    assert screen.shows("catching up")
    screen.keys("[endeavour: Scout] [area: Docks] ✓ ␣ ✓")
    assert (screen["characters/Vex/boons/#"], screen["day"], screen["phase"]) == (1, 0, "mission")


def test_an_absent_character_rejoins_in_the_step_in_which_they_catch_up(gm):
    screen = gm("character Vex status=absent", "mission start").keys("a [endeavour: Scout] [area: Docks] ✓")
    assert (screen["characters/Vex/status"], screen["endeavours/#"]) == ("present", 1)
    assert screen.keys("u")["characters/Vex/status"] == "absent"


def test_a_shown_liability_is_renamed_with_the_veil_down(gm):
    screen = gm("liability Ruin", "liability Debts shown=yes")
    screen.keys("G e [what: Debts] [change: rename] [to: Arrears] ✓")
    assert [each["name"] for each in screen["patron/liabilities"]] == ["Ruin", "Arrears"]


def test_the_preparation_page_keeps_its_secrets_veiled(gm):
    lines = ("patron Kael betrayal_discovered=yes", "liability Ruin", "base Den defences=2", "degrade", "debt Tithe")
    screen = gm(*lines, "reminder 'Hale calls' days=9").keys("P")
    secrets = ("knows of the betrayal", "Ruin", "the party believes +2", "Hale calls")
    assert screen.shows("Tithe") and not any(map(screen.shows, secrets))
    assert all(map(screen.keys("v").shows, secrets))


@pytest.mark.parametrize(
    "story", ["n «Cult» ⏎ 6 ⏎ 2 ⏎ ⏎", "n «Cult» ⏎ 6 ⏎ ↓ ⏎ 2 ⏎ ⇥", "n «Cult» ⏎ 2 ⏎ 3 ⏎", "n ⇥", "e count ⏎ 9 ⏎", "d"]
)
def test_a_plain_clock_never_speaks_of_loss(gm, story):
    screen = gm(ALONE, "misfortune Audit limit=4 start=1").keys("3")
    for keys in story.split():
        text = screen.keys(keys).text
        assert "loss" not in text and "cost" not in text, text
