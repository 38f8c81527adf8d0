"""The footer, the menus and the prompts offer what is of use now, and each thing once."""

import pytest

ROGUE_TRADER = ("campaign games=rogue-trader", "dynasty profit=40", "campaign date=815.M41")
MALEDICTUM = ("campaign games=maledictum",)
LONG_ORDER = 'declare background who=Dane name="Chart the far side of the Koronus Expanse" months=3 profit=2'
SCOUTING = "declare scout who=Mira area=Docks"


def footer(screen):
    return screen.text.splitlines()[-1]


def footer_keys(screen):
    return [hint.split()[0] for hint in footer(screen).strip().split("  ")]


def menu(screen):
    return [option.label for option in screen.app.dash.prompt.options()]


def test_a_proposal_is_heard_before_time_passes(table, gm, seat):
    seat(table, "Vex").keys("a [choose: Income] ✓")
    screen = gm(SCOUTING)
    assert "Space hear a proposal" in footer(screen)
    assert screen.keys("t").shows("Still to be heard: 1 proposal.")
    assert "Space pass time" in footer(screen.keys("⎋ ␣ ✓ ␣ ✓"))
    assert [e["name"] for e in screen["endeavours"]] == ["Scout Docks", "Income"]


def test_rewards_come_before_a_proposal_that_they_would_block(table, gm, seat):
    seat(table, "Vex").keys("a [choose: Income] ✓")
    screen = gm(SCOUTING, "advance")
    assert "Space hand out rewards" in footer(screen)
    assert "Space hear a proposal" in footer(screen.keys("␣ ✓"))


@pytest.mark.parametrize("games", ["rogue-trader", "maledictum,rogue-trader"])
def test_a_long_next_step_gives_way_to_the_keys_of_every_evening(gm, games):
    screen = gm(f"campaign games={games}", "dynasty profit=40", LONG_ORDER)
    assert "Space roll Chart the" in footer(screen) and {*"uvbw?"} <= {*footer_keys(screen)}
    assert "Space roll Chart the far side of the Koronus Expanse " in footer(screen.resize(120, 36))


def test_the_footer_does_not_name_what_space_does_twice(gm):
    screen = gm(*MALEDICTUM, size=(140, 36))
    assert {*"tm"} <= {*footer_keys(screen)}
    assert "Space pass time" in footer(screen.keys("a [endeavour: Scout] [area: Docks] ✓")) and "t" not in footer_keys(
        screen
    )
    assert "Space end the mission" in footer(screen.keys("␣ ✓ ␣ ✓ m ✓ ⎋")) and "m" not in footer_keys(screen)


def test_the_footer_offers_a_declaration_only_for_a_free_slot(gm):
    screen = gm(*MALEDICTUM)
    assert "a" in footer_keys(screen)
    assert "a" not in footer_keys(screen.keys(": «rule slots=0» ⏎"))
    assert "a" not in footer_keys(screen.keys("u : «campaign games=rogue-trader» ⏎"))
    assert "Free-form" in menu(screen.keys("j a"))


@pytest.mark.parametrize("boon", ["boon Vex advantage Stealth", 'patron-boon "Safe house" once=yes'])
def test_the_footer_offers_to_spend_a_boon_only_while_one_is_left(gm, boon):
    screen = gm(*MALEDICTUM, boon, "mission start")
    assert "s" in footer_keys(screen)
    assert "s" not in footer_keys(screen.keys("s ✓"))
    assert screen.keys("s").shows("Nobody has a single-use boon left")


def test_a_first_question_has_nothing_to_step_back_to(gm):
    screen = gm().keys("a")
    assert "Backspace" not in footer(screen)
    assert "Backspace back" in footer(screen.keys("[endeavour: Scout] [area]"))


@pytest.mark.parametrize(("rolled", "gist"), [([], "41% overall · hired hands"), (["roll 1 d100=22"], "hired hands")])
def test_the_line_beneath_an_order_leaves_profit_and_dates_to_the_details(gm, rolled, gist):
    def beneath(screen):
        return screen.text.splitlines()[4].split("┃")[-2].strip()

    screen = gm(*ROGUE_TRADER, LONG_ORDER, *rolled).keys("2")
    assert beneath(screen).startswith(gist)
    assert screen.shows("PF on average") and screen.shows("due 062.815 to 492.815")  # the details have all of it
    assert not any(word in beneath(screen.resize(120, 36)) for word in ("average", "due"))


def test_a_character_s_row_lists_what_goes_on_a_sheet_and_the_rest_is_found_by_typing(gm):
    screen = gm(*MALEDICTUM).keys("n")
    assert "injury" in menu(screen) and "patron" not in menu(screen)
    assert menu(screen.keys("patron"))[0] == "patron"
    assert "patron" in menu(screen.keys("⎋ G n"))


@pytest.mark.parametrize(
    ("game", "row", "line", "entries"),
    [
        (MALEDICTUM, "G", "base Den", {"degrade", "visit"}),
        (ROGUE_TRADER, "g", "asset Orsolo kind=ship", {"component", "upkeep"}),
    ],
)
def test_nothing_is_offered_for_a_thing_that_is_not_there(gm, game, row, line, entries):
    screen = gm(*game).keys(f"{row} n")
    assert not entries & {*menu(screen)}
    assert entries <= {*menu(screen.keys(f"⎋ : «{line}» ⏎ n"))}


def test_selling_is_offered_only_to_one_who_has_an_item(gm):
    screen = gm(*MALEDICTUM, "item Vex Lasgun")
    assert "Sell" in menu(screen.keys("S")) and "Sell" not in menu(screen.keys("⎋ j S"))


@pytest.mark.parametrize(
    ("keys", "size", "profit"),
    [("⏎", "lesser", 1), ("↓ ⏎", "lesser", 2), ("gre ↓ ⏎", "greater", 4), ("gra ⏎", "grand", 5)],
)
def test_an_endeavour_s_size_and_pay_are_one_question(gm, keys, size, profit):
    begun = gm(*ROGUE_TRADER).keys(f"w [name: Trade] {keys}")["ventures/Trade"]
    assert (begun["size"], begun["profit"]) == (size, profit)


def test_an_endeavour_can_still_have_any_points_and_pay(gm):
    begun = gm(*ROGUE_TRADER).keys("w [name: Trade] [⇥ points: 700] [⇥ profit: 9] [size: greater +3] ✓")[
        "ventures/Trade"
    ]
    assert (begun["size"], begun["needed"], begun["profit"]) == ("greater", 700, 9)


def test_concluding_is_offered_with_the_points_once_there_are_enough(gm):
    screen = gm(*ROGUE_TRADER, "venture Trade", "objective Trade Buyer")
    assert "Conclude it" not in menu(screen.keys("w"))
    assert "Conclude it" in menu(screen.keys("[award: 900] ✓ w"))


def test_an_order_against_a_misfortune_serves_an_endeavour_only_on_request(gm):
    screen = gm(*ROGUE_TRADER, "venture Trade", "misfortune Pirates limit=6 start=3")
    assert screen.keys("3 b ⏎ ⏎ ⏎").shows("hirelings >")
    screen.keys("[⇥ reward: 2] [⇥ Endeavour: Trade] [achievement: 50] ✓")
    assert screen["endeavours/1/fields/profit"] == 2
    assert (screen["endeavours/1/fields/venture"], screen["endeavours/1/fields/achievement"]) == ("Trade", 50)


def test_a_mission_s_name_is_not_asked_for_twice(gm):
    screen = gm(*MALEDICTUM, "mission start name=Voll").keys("m ⏎")
    assert screen.shows("it lasted >")
    assert screen.keys("✓").shows("The mission “Voll” ends")
    assert screen.keys("u m ⏎ ⇥ ⏎ «Hesk» ⏎ ✓").shows("The mission “Hesk” ends")


def test_an_empty_prompt_for_a_gift_shows_no_error(gm):
    screen = gm(*ROGUE_TRADER).keys("$")
    assert screen.shows("Profit Factor >") and not screen.shows("±N")
    assert screen.keys("[⇥ achievement: 50] ✓")["achievement"] == 50


def test_the_briefing_leaves_out_those_of_whom_it_has_nothing_to_say(gm):
    screen = gm(
        *ROGUE_TRADER,
    ).keys("P")
    assert screen.shows("Profit Factor 40") and not screen.shows("Mira")


@pytest.mark.parametrize(("game", "asked"), [(ROGUE_TRADER, False), (MALEDICTUM, True)])
def test_a_skills_advances_are_asked_for_only_by_a_game_that_counts_them(gm, game, asked):
    assert gm(*game).keys("1 g j n «skill» ⏎ «Barter» ⏎ «40» ⏎").shows("advances >") == asked
