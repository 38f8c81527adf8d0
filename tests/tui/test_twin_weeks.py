"""Two campaigns that differ only in secrets have the same week: the same is accepted, at the same moments."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from factorum_core.forms.seats.sending import Act
from factorum_core.model.errors import Refusal
from factorum_saves.store.home import Home
from factorum_tui.gm.router import Router
from factorum_tui.players.seat import Player
from tests.core.table import Table
from tests.core.test_secrets import secret_lines
from tests.stories.typist import NAMED, Typist, signs
from tests.week import Phone, party_of

PARTY = ("Vex", "Mira", "Orl")
TABLE = (
    *("rule slots=4", "dynasty profit=40", *party_of(PARTY), "faction Administratum", "world Voll kind=hive"),
    "project Auspex progress=4 needed=5 availability=common",
    "catalogue Magnoculars price=100 availability=scarce",
    "declare background who=Orl name=Survey days=400",
    "roll 1 d100=10",
)
WISHES = (
    "declare craft who={} item=Auspex",
    "declare whispers faction=Administratum aim=slander",
    "declare garner who={} faction=Unmet",  # which only one of the Patrons has Influence with
    "declare bank who={} amount=100 risk=20",
    "declare background who={} name=Rescue misfortune=Unseen0",
    "assist 1 {} skill=Stealth",
    "buy {} Magnoculars",
    "learn {} skill=Stealth",
)


def play(dash, story):
    for burst in Typist(dash).bursts(story):
        for sign in signs(burst):
            dash.press(NAMED.get(sign, sign))
            dash.pause()


def a_week(campaign, rng, between):
    """All that each seat shows after each move of a week, and the message of each refusal."""
    dash, phones = Router(Home(), campaign), [Phone(campaign, name) for name in PARTY]
    play(dash, "H ✓")
    moves = [(place, wish.format(name)) for place, name in enumerate(PARTY) for wish in rng.sample(WISHES, 4)]
    moves += [(place, "done") for place in range(len(PARTY))]
    rng.shuffle(moves)
    for place, move in [*moves, *((place, "") for place in range(len(PARTY)))]:
        between()
        phone = phones[place]
        try:
            phone.done() if move == "done" else phone.propose(*filter(None, [move]))
            while phone.calls("agree"):
                phone.agree()
            while phone.calls("roll") and rng.random() < 0.8:
                phone.throw(rng.choice([11, 30, 98]))
            for number in phone.calls("choose").values():
                phone.send(Act.CHOOSE, number, "Fine")
        except Refusal as refusal:
            yield str(refusal)
        yield [(other.view, other.answers) for other in phones], Player(phone.feed, phone.character).draw(80, 24)
    dash.follow()
    play(dash, "H [answer: Close the week] ✓ ⎋")
    assert not campaign.read().state.week.is_open
    yield [(other.view, other.answers) for other in phones], phones[0].feed.board()


@pytest.mark.parametrize("seed", range(2))
def test_twin_campaigns_have_the_same_week(home, seed, monkeypatch):
    def seen_in(campaign, between):
        keys = SimpleNamespace(urandom=random.Random(seed).randbytes)  # or they alone would differ
        monkeypatch.setattr("factorum_saves.store.proposals.os", keys)
        return list(a_week(campaign, random.Random(seed), between))

    one, other = (home.create(name, Table(*TABLE, seed=name).history) for name in ("one", "other"))
    secrets = random.Random(seed)

    def change_secrets():
        for line in secrets.sample(list(secret_lines(secrets, other.read().state)), 2):
            with suppress(Refusal):
                other.run(line)

    one.roller = other.roller = lambda sides: min(17, sides)
    other.script(["influence patron Unmet value=3", "misfortune Unseen0 start=1 limit=3 hidden=yes", "hold 1"])
    other.run("adjust 1 delay=-900")  # its report is now due, behind the veil
    assert seen_in(one, lambda: None) == seen_in(other, change_secrets)
    steps = [[step.lines for step in campaign.read().history.done if step.player] for campaign in (one, other)]
    assert steps[0] == steps[1] and len(steps[0]) > 6
