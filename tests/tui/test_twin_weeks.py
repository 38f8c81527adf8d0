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
MALEDICTUM = SimpleNamespace(
    key="maledictum",
    table=(
        *("rule slots=4", *party_of(PARTY), "faction Administratum", "world Voll kind=hive"),
        "project Auspex progress=4 needed=5 availability=common",
        "catalogue Magnoculars price=100 availability=scarce",
    ),
    secrets=("influence patron Unmet value=3", "misfortune Unseen0 start=1 limit=3 hidden=yes"),
    wishes=(
        "declare craft who={} item=Auspex",
        "declare whispers faction=Administratum aim=slander",
        "declare garner who={} faction=Unmet",  # which only one of the Patrons has Influence with
        "declare bank who={} amount=100 risk=20",
        "buy {} Magnoculars",
        "learn {} skill=Stealth",
    ),
    players_verbs={"declare", "roll", "buy", "learn", "week"},
)
ROGUE_TRADER = SimpleNamespace(
    key="rogue-trader",
    table=(
        "dynasty profit=40",
        *party_of(PARTY, ""),
        "declare background who=Orl name=Survey days=400",
        "roll 1 d100=10",
    ),
    secrets=(
        "misfortune Unseen0 start=1 limit=3 hidden=yes",
        "venture Unseen size=grand hidden=yes",
        *("hold 1", "adjust 1 delay=-900"),  # its report is now due, behind the veil
    ),
    wishes=(
        "declare background who={} name=Trade",
        "declare background who={} name=Rescue misfortune=Unseen0",
        "declare background who={} name=Chart venture=Unseen",
        "assist 1 {} skill=Stealth",
        "acquire Cutlass who={} kind=item",
    ),
    players_verbs={"late-assist", "roll", "acquire", "week"},
)
GMS_ANSWERS = {"standard time": "12m", "d100": "40"}  # any other question gets its first answer


def play(dash, story):
    for burst in Typist(dash).bursts(story):
        for sign in signs(burst):
            dash.press(NAMED.get(sign, sign))
            dash.pause()


def answer_until(dash, is_there):
    """Go through the GM's prompts, revealing nothing."""
    for _ in range(60):
        if is_there(dash.prompt):
            return
        question = dash.prompt.question
        silence = next((option.label for option in question.options if option.label.startswith(("Hold", "Go on"))), "")
        text = silence or GMS_ANSWERS.get(question.label)
        play(dash, f"[{question.label}: {text}]" if text else "⏎")
    raise AssertionError(f"the GM is stuck at {dash.prompt.title}: {dash.prompt.error}")


def act(phone, move, rng):
    """Make a move, and then answer most of what waits. Gives the message of any refusal."""
    try:
        phone.done() if move == "done" else phone.propose(*filter(None, [move]))
        while phone.calls("agree"):
            phone.agree()
        while phone.calls("roll") and rng.random() < 0.8:
            phone.throw(rng.choice([11, 30, 98]))
        for number in phone.calls("choose").values():
            phone.send(Act.CHOOSE, number, "Fine")
    except Refusal as refusal:
        return str(refusal)
    return ""


def a_week(campaign, game, rng, between):
    """All that players are shown after each move of a week, from its opening to its recap."""
    dash, phones = Router(Home(), campaign), [Phone(campaign, name) for name in PARTY]

    def shown():
        reading = phones[0].feed.reading()
        return [(reading.sheet(it.character), reading.place(it.character).answers) for it in phones], reading.board

    def players_turn(moves):
        for phone, move in moves:
            between()
            yield act(phone, move, rng), shown()
        yield Player(phones[0].feed, phones[0].character).draw(80, 24)
        dash.follow()

    play(dash, "H ✓")
    yield dash.clipboard
    moves = [(phone, wish.format(name)) for phone, name in zip(phones, PARTY, strict=True) for wish in game.wishes]
    moves = rng.sample(moves, 12) + [(phone, "done") for phone in phones]
    yield from players_turn(rng.sample(moves, len(moves)))

    play(dash, "H")
    yield [(option.label, option.note) for option in dash.prompt.options()]
    for _ in range(2):  # the rest is left waiting
        if dash.prompt.options()[0].label != "Close the week":
            play(dash, "⏎")
            answer_until(dash, lambda prompt: prompt.title == "The week")
    play(dash, "⎋")
    yield from players_turn((phone, "") for phone in phones)

    play(dash, "H [answer: Close the week]")
    answer_until(dash, lambda prompt: prompt.title == "The recap is ready")
    play(dash, "⏎")
    assert campaign.read().state.day == 7 and "Downtime 1" in dash.clipboard
    yield shown(), dash.clipboard


@pytest.mark.parametrize("game", [MALEDICTUM, ROGUE_TRADER], ids=lambda game: game.key)
def test_twin_campaigns_have_the_same_week(home, game, monkeypatch):
    def seen_in(campaign, between):
        keys = SimpleNamespace(urandom=random.Random(0).randbytes)  # or they alone would differ
        monkeypatch.setattr("factorum_saves.store.proposals.os", keys)
        return list(a_week(campaign, game, random.Random(0), between))

    def change_secrets():
        for line in secrets.sample(list(secret_lines(secrets, other.read().state)), 2):
            with suppress(Refusal):
                other.run(line)

    secrets = random.Random(0)
    one, other = (
        home.create(name, Table(*game.table, seed=name, games=[game.key]).history) for name in ("one", "other")
    )
    one.roller = other.roller = lambda sides: min(17, sides)
    for campaign in (one, other):
        campaign.run("campaign title=Twins")
    other.script(game.secrets)
    assert seen_in(one, lambda: None) == seen_in(other, change_secrets)
    steps = [[step.lines for step in campaign.read().history.done if step.player] for campaign in (one, other)]
    assert steps[0] == steps[1]
    assert {line.split()[0] for lines in steps[0] for line in lines} >= game.players_verbs
