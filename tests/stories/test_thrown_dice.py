"""A die that has been thrown is kept, whichever way the GM finishes the roll."""

import pytest

from tests.stories.conftest import PROGRAM_DIE as OWN
from tests.stories.conftest import dice

WAITING = ("declare whispers faction=Administratum", "declare income who=Vex skill=Stealth")


@pytest.mark.parametrize(
    ("keys", "rolled"),
    [
        ("R ✓", [OWN, 23, OWN, OWN, OWN]),
        ("␣ [⇥ roll all the rest] ✓", [OWN, 23, OWN, OWN, OWN]),
        ("2 j r [⇥ roll all the rest] ✓", [OWN, 23, OWN, OWN, OWN]),
        ("2 e [do: Roll] ✓", [OWN, 23, OWN, OWN]),
    ],
)
def test_a_players_die_in_a_group_roll(table, gm, seat, keys, rolled):
    screen = gm(*WAITING).keys("H ✓")
    seat(table, "Mira").keys("␣ [d100: 23] ✓")
    screen.follow().keys(keys)
    assert dice(table) == rolled


def test_the_dice_typed_before_rolling_all_the_rest(table, gm):
    gm(*WAITING).keys("␣ [d100 for Vex: 44] [d100 for Mira: 55] [⇥ roll all the rest] ✓")
    assert dice(table) == [44, 55, OWN, OWN, OWN]
