"""The screen tells the GM what is so, and asks for things when they can still be changed."""

from tests.stories.conftest import SURVEY


def test_a_veiled_value_reads_as_veiled(gm):
    screen = gm("patron Kael betrayal_discovered=yes").keys("jjjj e [what: Kael] [change]")
    (row,) = (line for line in screen.text.splitlines() if "betrayal discovered" in line)
    assert "veiled" in row and " no " not in row
    (row,) = (
        line for line in screen.keys("⎋ V ⏎ e [what: Kael] [change]").text.splitlines() if "betrayal discovered" in line
    )
    assert " yes " in row


def test_a_hidden_misfortune_that_turns_permanent_is_told_and_not_folded_away(gm):
    screen = gm("dynasty profit=40", "misfortune Cult start=1 limit=2 hidden=yes").keys("t [how long: 60] ✓")
    assert screen.shows("A clock behind the veil has run out") and not screen.shows("Cult")
    assert screen.keys("V ⏎ 3").shows("▸◌ Cult") and not screen.shows("finished")


def test_degraded_defences_are_raised_when_the_party_comes_home(gm):
    screen = gm("base Den defences=2", "mission start", "degrade").keys("m ✓")
    assert screen.shows("Does the party return to Den?")
    assert screen.keys("✓").shows("Den +1")


def test_a_chance_past_the_cap_and_too_many_assists_are_remarked(gm):
    screen = gm(*SURVEY)
    assert screen.keys("2 e [do: Adjust] [change: chance] [chance] «100»").shows("the most is 90%")
    assert screen.keys("⎋ 1 g jjj b [name: Trade] [⇥ assists] 9").shows("beside the leader (there are 3)")


def test_an_acquired_sword_is_equipment(gm):
    screen = gm("dynasty profit=40").keys("G y [name: Sword] [kind: equipment] [d100: 05] ✓")
    assert screen["assets/Sword/kind"] == "equipment" and not screen.shows("hirelings")


def test_drilling_offers_weapons_only(gm):
    screen = gm("item Vex Auspex", "item Vex Lasgun").keys("a [endeavour: Exhaustive Drilling] [weapon]")
    assert screen.shows("▸Lasgun") and not any(option.label == "Auspex" for option in screen.app.dash.prompt.options())


def test_an_expert_s_boon_names_their_skill(gm):
    screen = gm().keys("a [endeavour: Seek an Expert] [name: Ansa] [skills: Logic] ✓ ␣ [d100: 05] ✓ ␣ ✓ ␣ ✓ P")
    assert any("+2 SL" in line and "Logic" in line for line in screen.text.splitlines())


def test_a_name_with_a_comma_is_taken_from_a_list(gm):
    screen = gm("injury Vex 'Ribs, cracked'", "injury Vex Burns", "expert Ansa kind=medicae")
    screen.keys("a [endeavour: Medicae] [⇥ injuries: Ribs, cracked] [care: standard] ✓")
    assert screen["endeavours/1/fields/injuries"] == ["Ribs, cracked"]


def test_an_old_misfortune_does_not_strike(gm):
    screen = gm("dynasty profit=33").keys("3 n [name: Blight] [limit: 9] [starts: It is an old one] [loss: 7] ✓")
    assert screen["misfortunes/Blight/loss"] == 7 and not screen.shows("strikes")


def test_a_limit_at_or_below_the_start_is_refused_where_it_is_typed(gm):
    screen = gm("dynasty profit=33").keys("3 n [name: Blight] [limit: 1]")
    assert screen.shows("limit > 1") and screen.shows("must be higher")
    assert screen.keys("⌫ 3 ⏎ [starts: 3]").shows("starts at > 3") and screen.shows("must be higher")


def test_a_commission_s_suggested_cost_can_be_lowered_to_what_the_purse_holds(gm):
    screen = gm("expert Tull kind=tech-priest").keys("a [endeavour: Commission] [item: Auspex] [availability: scarce]")
    screen.keys("[qualities: Durable] [price: 900] [cost]")
    assert screen.shows("cost >")
    assert screen.keys("[cost: 800] ✓")["characters/Vex/solars"] == 200


def test_the_briefing_does_not_tell_the_table_that_a_report_waits(gm):
    screen = gm(*SURVEY, "advance days=100").keys("P")
    assert screen.shows("Survey (Dane, ") and not screen.shows("report")
