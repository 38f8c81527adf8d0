"""A GM who reveals nothing plays two campaigns that differ only in secrets, and players cannot tell them apart."""

import random
from itertools import pairwise

import pytest

from factorum_core.forms import timekeeping
from factorum_saves.store.home import Home, new_history
from tests.stories.conftest import PARTY, PROGRAM_DIE
from tests.tui.test_twins import outlets

SHARED = [
    "dynasty profit=60",
    "venture Grace",
    "objective Grace Land",
    "patron Kael",
    "base Den defences=2",
    "declare background who=Dane name=Survey months=4",
]
SECRETS = (
    ["roll 1 d100=20 outcome=1 time=1", "misfortune Audit start=1 limit=14 every=30"],
    [
        "roll 1 d100=20 outcome=100 time=100",
        "misfortune Audit start=1 limit=20 every=30",
        "misfortune Cult start=1 limit=5 every=20 hidden=yes",
        "note 'Kael is false' secret=yes",
        "influence patron Administratum value=3",
        "degrade",
        "venture Pearl hidden=yes",
        "objective Pearl Land themes=trade",
        "objective Grace Betray themes=criminal hidden=yes",
        "liability 'Deep in debt'",
        "reminder 'Kael calls' days=40",
        "reminder Rent days=10 every=30",
        "misfortune Claim rival=Chorda start=1 limit=6 every=45 hidden=yes",
    ],
)
DAYS = 365  # by when the first twin's Audit is one step from permanent, which players would see on the next
# A key, which the phase may refuse, and the answers to its prompt.
MOVES = [
    ("m", "✓"),
    ("1 g a", "[endeavour: Scout] [area: Docks] ✓"),
    ("1 g j a", "[endeavour: Income] ✓ R ✓"),
    ("1 g jjj b", "[name: Trade] [standard time: 2] ✓ [d100: 30] ✓"),
    ("1 g $", "[solars: 5] ✓"),
    ("w", "[award: 100] ✓"),
    ("4 n", "[note: Rain] ✓"),
    ("3 g e", "[change: open]"),
]


def pass_time(screen, days):
    """Take the default at a misfortune, hold each report, and hand out any rewards."""
    dash = screen.keys("t").app.dash
    if dash.prompt:
        screen.keys(f"[how long: {days}]")
    while dash.prompt:
        screen.keys("[then: Hold it]" if screen.shows("Hold it") else "⏎")
    if screen.shows("Space hand out rewards"):
        screen.keys("␣ ✓")


def what_players_see(secrets, seed, cli, dashboard):
    campaign, rng = Home().create("saga", new_history("Saga")), random.Random(seed)  # with sealed dice of its own
    campaign.roller = lambda sides: min(PROGRAM_DIE, sides)
    campaign.script([*PARTY.splitlines(), *SHARED, *secrets])
    screen, days = dashboard(campaign), [0, *sorted(rng.sample(range(1, DAYS), 3)), DAYS]
    for today, until in pairwise(days):
        for key, answers in rng.sample(MOVES, 3):
            screen.keys(f"{answers} ⎋ ⎋" if screen.keys(key).app.dash.prompt else "⎋")
        pass_time(screen, until - today)
    return dict(outlets(cli, campaign, [["enter"], ["a"]])), screen["day"]


@pytest.fixture
def play_twins(cli, dashboard, tmp_path, monkeypatch):
    """Gives the outlets at which they differ, and the day that each has reached."""

    def play(seed):
        seen = []
        for at, secrets in enumerate(SECRETS):
            monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / f"twin-{at}"))
            seen.append(what_players_see(secrets, seed, cli, dashboard))
        (one, one_day), (other, other_day) = seen
        return [outlet for outlet in one if one[outlet] != other[outlet]], [one_day, other_day]

    return play


@pytest.mark.parametrize("seed", range(3))
def test_the_same_keys_give_players_the_same_campaign(play_twins, seed):
    assert play_twins(seed) == ([], [DAYS, DAYS])


def test_a_calendar_that_stops_for_a_secret_is_noticed(play_twins, monkeypatch):
    monkeypatch.setattr(timekeeping, "_ask_at", lambda *_: timekeeping.STOP)
    differing, _ = play_twins(0)
    assert "show []" in differing and "the display at (80, 24)" in differing
