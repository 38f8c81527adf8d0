"""A downtime settled from seats in terminals, and the GM's side of it."""

from tests.stories.conftest import dice, propose, waiting


def names(screen):
    return [e["name"] for e in screen["endeavours"]]


def test_opening_the_week_accepts_the_sound_proposals_and_the_others_stay(table, gm, seat):
    vex = seat(table, "Vex").keys("a [choose: Income] ✓ a [choose: Buy] [item: Auspex] [price: 100] ✓")
    mira = seat(table, "Mira").keys("a [choose: Banking] [amount: 300] [risk: 20] ✓")
    screen = gm("give Mira solars=-100").keys("␣")
    assert screen.shows("check its price and availability")
    assert screen.keys("↑ ↑").shows("cannot pay 300")
    assert names(screen.keys("[answer: Open the week] ✓")) == ["Income"] and screen["characters/Vex/solars"] == 1000
    assert screen.keys("R ✓ ␣ [answer: Vex] [answer: Accept] ⎋")["characters/Vex/solars"] == 900
    assert vex.follow().keys("⏎").shows("accepted. Vex buys Auspex") and vex.shows("accepted. Vex sets out")
    assert mira.follow().shows("waits for the GM")
    screen.keys("u u u")
    assert len(waiting(table)) == 3 and screen["characters/Vex/solars"] == 1000


def test_a_player_changes_and_withdraws(table, seat):
    player = seat(table, "Vex").keys("a [choose: Scout] [area: Docks] ✓ a [choose: Change or withdraw] [area: Spire] ✓")
    assert waiting(table) == [("Vex", "Scout Spire")]
    assert (
        player.keys("a [choose: Change or withdraw] [change: Withdraw] ✓").shows("Scout Spire: withdrawn")
        and waiting(table) == []
    )


def test_the_gm_sees_who_has_yet_to_agree(table, gm, seat):
    seat(table, "Vex").keys("a [choose: Campaign of Whispers] ✓")
    mira = seat(table, "Mira")
    assert mira.shows("Agree to") and mira.keys("␣ ✓").shows("waits for Orl and Dane to agree")
    assert gm().keys("␣").shows("Yet to agree: Orl and Dane.")


def test_rolls_are_handed_over_made_once_and_taken_back(table, gm, seat):
    screen = gm("declare income who=Vex skill=Stealth", "declare income who=Mira skill=Rapport").keys("H ✓")
    vex, mira = seat(table, "Vex"), seat(table, "Mira")
    assert vex.keys("␣ [d100] 23").shows("23 against 45") and not vex.keys("✓").shows("For you")
    assert screen.follow().keys("u [undo it: yes] ✓ ␣").shows("Their own die was 23") and not vex.follow().shows(
        "For you"
    )
    screen.keys("✓")
    assert dice(table) == [23]
    assert screen.keys("␣").shows("Handed to Mira") and mira.follow().shows("Roll Income")
    screen.keys("[d100: 50] ✓")
    assert dice(table) == [23, 50] and not mira.follow().shows("For you")


def test_handing_over_asks_for_a_skill_that_is_missing(table, gm, seat):
    gm("declare background who=Mira name=Survey months=2").keys("H ⏎ [Command: 35] ✓")
    assert seat(table, "Mira").keys("␣ [d100: 20] ✓").shows("Survey")
    assert table.read().state.endeavours[0].tests[0].target == 35


def test_the_gm_is_not_asked_again_for_what_a_player_left_out_of_an_order(table, gm):
    table.script(["dynasty profit=40", "asset Wayfarer kind=ship", "venture Colony size=lesser"])
    propose(table, "Dane", "declare background who=Dane name=Trade")
    fields = gm().keys("␣ ⏎ «2» ⏎ 2 ⏎ ⏎ ⏎")["endeavours/1/fields"]
    assert fields["days"] == 60 and not {"with", "venture"} & fields.keys()


def test_the_gm_rolls_a_proposed_assist_and_acquisition(table, gm, seat):
    table.script(["dynasty profit=40", "declare background who=Dane name=Survey months=2", "roll 1 d100=30"])
    player = seat(table, "Mira").keys("a [choose: Assist] [skill: Navigation] ✓")
    screen = gm().keys("␣ [d100: 31] ✓")
    assert player.follow().shows("accepted. Mira lends Navigation")
    player.keys("a [choose: Acquire] [name: Auspex] ✓")
    screen.follow().keys("␣ [d100: 05] ✓")
    assert player.follow().shows("Mira secures Auspex")


def test_a_seat_opens_the_dynasty_and_any_entry_whole(table, seat):
    long = " ".join(f"word{number}" for number in range(150))
    table.script(["dynasty profit=40", "venture Colony size=lesser", f"note '{long}'", "note Hush secret=yes"])
    player = seat(table, "Vex").keys("g")
    assert player.shows("Where Profit Factor 40 comes from") and player.shows("a lesser Endeavour")
    assert player.keys("⎋ l").shows(long) and not player.shows("Hush")
    table.script(["note Later"] * 100)
    assert not player.keys("⎋ l G").shows("word1") and player.keys("n").shows(long)


def test_a_seat_gives_costs_and_terms_in_the_words_of_a_phone(table, seat):
    table.script(["catalogue Rope price=5", "injury Vex Limp", "declare scout who=Mira area=Docks"])
    vex = seat(table, "Vex")
    assert vex.shows("injured") and vex.shows("│ Scout") and not vex.shows("✚")
    assert vex.keys("a [choose: Income]").shows("It costs you 1 free slot")
    assert vex.keys("✓").shows("% to succeed") and vex.shows("That leaves 1 free slot Sheet")
    assert vex.keys("a [choose: Buy] [item] rop").shows("5 solars, common") and vex.shows("counting what you have")


def test_a_group_proposal_takes_no_slot_from_those_who_have_yet_to_agree(table, seat):
    propose(table, "Vex", "declare scout who=Vex area=Docks")
    propose(table, "Vex", "declare whispers faction=Administratum")
    propose(table, "Mira", "declare combat")
    mira = seat(table, "Mira").keys("a [choose: Agree to]")
    assert mira.shows("It costs you 1 free slot") and not mira.keys("✓").shows("For you")


def test_an_invitation_for_the_next_downtime_survives_an_undo_of_the_missions_start(table, seat):
    table.run("mission start")
    seat(table, "Vex").keys("a [choose: For the next] [choose: Combat Training] ✓")
    table.run("undo")
    assert seat(table, "Mira").shows("Combat Training")


def test_an_advance_in_a_skill_that_is_not_entered_shows_no_made_up_total(table, seat):
    table.run("give Vex xp=50")
    propose(table, "Vex", "learn Vex skill=Awareness")
    vex = seat(table, "Vex").keys("a [choose: Income] [skill] awa")
    assert vex.shows("Awareness") and not vex.shows("1 advance")
