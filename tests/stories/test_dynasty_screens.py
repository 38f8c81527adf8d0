"""What a Rogue Trader table reads: rows that are whole, hints, and the words of prompts."""

import pytest

from factorum_core.games.rogue_trader.fortune import rules as fortune
from factorum_tui.drawing import table
from factorum_tui.drawing.spans import plain, styled

DYNASTY = ("campaign games=rogue-trader", "dynasty profit=40")
FLEET = ("asset Orsolo kind=ship", "asset Avarice kind=ship", "component Orsolo Barracks", "component Avarice Barracks")


@pytest.fixture
def alone(campaign, dashboard):
    def open_it(*lines, size=(80, 24)):
        campaign.script([*DYNASTY, *lines])
        return dashboard(campaign, size)

    return open_it


def left_column(screen):
    lines = screen.text.splitlines()
    width = lines[2].index("┓")
    return "\n".join(line[:width] for line in lines[2:17])


def test_each_ship_holding_and_debt_has_a_row(alone):
    screen = alone("character Dane", *FLEET, "asset Surveyors", "holding Svard profit=4", "debt Tithe")
    pane = left_column(screen)
    rows = [line.strip("┃ ") for line in pane.splitlines()]
    assert {"Orsolo · a ship", "Avarice · a ship", "Svard · +4 PF", "Tithe · owed"} <= set(rows)
    assert "Surveyors" in pane and "Dane" in pane and "…" not in pane
    assert screen.keys("G k e [change: profit] [profit: 6] ✓")["profit"] == 46
    assert screen.keys("d ✓")["profit"] == 40 and screen["holdings"] == []


@pytest.mark.parametrize(
    ("height", "beneath"),
    [
        (3, [[], ["busy"]]),
        (4, [["one two three"], ["busy"]]),
        (5, [["one two three", "four"], ["busy"]]),
        (6, [["one two", "three", "four"], ["busy"]]),
        (9, [["one two", "three", "four"], ["busy"]]),
    ],
)
def test_a_long_list_takes_only_the_lines_that_others_leave(height, beneath):
    group = table.PaneRow("group", styled("Group"), more=[styled("one two three"), styled("four")], wraps=True)
    person = table.PaneRow("person", styled("Dane"), more=[styled("busy")])
    assert [list(map(plain, row.more)) for row in table.filled([group, person], 12, height)] == beneath


def test_the_empty_endeavours_pane_names_the_keys_of_the_games_in_play(gm):
    text = gm("campaign games=rogue-trader").text
    assert "None yet. b gives an order and w begins" in text and "a declares" not in text
    text = gm("campaign games=maledictum").text
    assert "None yet. a declares one." in text and "begins" not in text


def test_a_misfortune_keeps_its_dial_beside_projects_and_a_full_roster(gm):
    busy = [f"skill {who} Lore total=30" for who in ("Vex", "Mira", "Orl", "Dane")]
    clocks = [f"misfortune {name} start=1 limit=6" for name in ("Audit", "Feud")]
    work = [f"project {name} progress=1 needed=5 availability=rare" for name in ("Auspex", "Vox", "Lamp")]
    groups = ("dynasty profit=40", "asset Surveyors", "expert Maund", "character Wren status=absent")
    screen = gm(*busy, *clocks, *work, *groups, size=(120, 36))
    assert screen.text.count("⠘⠤⣀⣀⠤⠃") == 2 and screen.shows("Craft: Lamp") and screen.shows("Stealth (Hide) 50 ·")


def test_the_first_of_two_namesakes_can_be_removed_from_the_dashboard(alone):
    screen = alone(*FLEET).keys("d [what] barr ⏎ ✓")
    assert (screen["assets/Orsolo/components/#"], screen["assets/Avarice/components/#"]) == (0, 1)


def test_an_order_asks_for_its_endeavour_by_that_word(gm):
    screen = gm(*DYNASTY, "venture Grace").keys("b [name: Survey] [⇥ Endeavour]")
    assert screen.shows("Endeavour >") and not screen.shows("venture >")


def test_an_open_objective_is_not_listed_as_achieved(alone):
    assert alone("venture Grace", "objective Grace Land").keys("w").shows("Land mark it achieved")


def test_joining_offers_an_explorer_until_there_is_one(alone):
    screen = alone("dynasty achievement=5").keys("n [what: join] [name: Dane] ✓ [then] ⏎ [then]")
    assert screen["characters/#"] == 1 and screen.shows("Joining, 2 of 7")


def test_the_display_leaves_no_dangling_dot_after_a_long_name(campaign, display):
    campaign.script([*DYNASTY, "venture 'The Cold Trade' size=greater"])
    text = display(campaign).text
    assert "The Cold Trade  " in text and "Trade ·" not in text


def test_fortune_names_read_as_the_subject_of_a_sentence(alone):
    screen = alone(f'fortune d100=60 name="{fortune.NAMES[0]}"', "advance days=30")
    assert screen["log"][-2]["text"].startswith("The absconding factor worsens to −2")
