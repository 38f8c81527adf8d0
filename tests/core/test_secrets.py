"""Two campaigns that differ only in secrets look the same to players, whatever is then done in both."""

import random

import pytest
from msgspec import json

from factorum_core.engine import sheets
from factorum_core.engine.rulebook import new_state
from factorum_core.games.maledictum.data import Party
from factorum_core.games.rogue_trader.data import VENTURES
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Spiral, Stage
from factorum_core.views import redaction
from tests.core.random_play import EACH_GAME_AND_ALL, random_lines
from tests.core.random_play.player import line as spelt
from tests.core.table import step

SEALED_KINDS = ("background", "voyage", "bank", "bolster", "craft")


def seen(state, entries=()):
    """All that any view for players is built from."""
    public = (redaction.for_players(state), list(redaction.open_entries(state, entries)))
    return json.encode(public, order="sorted")


def _maledictum_secrets(rng, state):
    party = Party.of(state)
    yield f"influence patron {rng.choice(['Administratum', 'ECCLESIARCHY', 'Unmet'])} value={rng.randint(-5, 5)}"
    yield f"liability Unseen{len(party.patron.liabilities)}"
    if party.base:
        yield "degrade"
    if party.patron.name:
        yield spelt("patron", name=party.patron.name, betrayal_discovered=True)


def _hidden_endeavours(rng, state):
    """Some hidden objectives take the name of one that players can see in another Endeavour."""
    yield f"venture Unseen{state.made.get('hidden venture', 0)} size=grand hidden=yes"
    for each in VENTURES.held(state):
        if each.hidden:
            yield spelt("objective", venture=each.name, name=rng.choice(["Find a buyer", "Chart it"]), themes=["creed"])
            yield f"rename venture {each.name} to={each.name}x"
        elif each.state == "running":
            name = f"Unseen{state.made.get('hidden objective', 0)}"
            yield spelt("objective", venture=each.name, name=name, themes=["trade"], hidden=True)


def secret_lines(rng, state):
    """Commands that change nothing but secrets."""
    yield "note 'The Magos lied' secret=yes"
    yield f"reminder Unseen{len(state.reminders)} days={rng.randint(1, 40)}"
    yield f"misfortune Unseen{len(state.misfortunes)} start=1 limit={rng.randint(2, 4)} every=9 open=yes hidden=yes"
    yield f"reminder Fleet days={rng.randint(1, 60)} every={rng.choice([0, 1, 7, 30])}"
    rival = rng.choice(["Unmet", "Administratum", *(faction.name for faction in state.factions)])
    yield spelt("misfortune", name=f"Unseen{len(state.misfortunes)}r", start=1, limit=3, rival=rival, hidden=True)
    if "rogue-trader" in state.games:
        yield f"fortune d100={rng.randint(1, 100)} name=Unseen{len(state.misfortunes)}f{rng.randrange(999)} hidden=yes"
        yield from _hidden_endeavours(rng, state)
    if "maledictum" in state.games:
        yield from _maledictum_secrets(rng, state)
    for e in state.endeavours:
        if e.kind == "background" and e.tests:
            dice = " ".join(f"{die}={rng.randint(1, 100)}" for die in ("outcome", "time", "severity"))
            yield f"adjust {e.number} delay={rng.randint(-40, 40)} {dice}"
            yield from (f"hold {e.number}", f"report {e.number} debt=Pay")
    for each in state.misfortunes:
        if each.name.startswith("Unseen"):
            yield f"overrule {each.name} loss={rng.randint(0, each.limit)}"
            yield f"rename misfortune {each.name} to={each.name}x"
        elif each.state is Spiral.SPIRALLING and not each.open:
            yield spelt("misfortune", name=each.name, limit=each.limit + 3, every=rng.randint(0, 50))


def reveals(state, line):
    """Whether a rule makes a secret public in this command."""
    command = parse(state, line)
    values = command.values
    if command.verb.name == "resolve":
        settled = [sheets.endeavour(state, values["id"])] if "id" in values else state.endeavours
        return any(e.stage is Stage.DUE and e.kind in SEALED_KINDS for e in settled)
    return command.verb.name in ("visit", "misfortune", "overrule", "fortune") or "stop" in values


@pytest.mark.parametrize("games", EACH_GAME_AND_ALL, ids="+".join)
@pytest.mark.parametrize("seed", range(3))
def test_twin_campaigns(seed, games):
    rng, state, compared = random.Random(seed), new_state(games, seed="one"), 0
    for _ in range(250):
        twin, line = state.copy(), random_lines(rng, state)
        twin.seed = "other"
        for _ in range(3):
            secret = rng.choice(list(secret_lines(rng, twin)))
            if "every" in secret and "Unseen" not in secret and line.startswith(("advance", "mission end")):
                continue  # players do see a loss grow
            twin, entries, _ = step(twin, secret)
            assert seen(twin, entries) == seen(state), secret
        try:
            outcome = step(state, line)
        except Refusal:
            continue
        if not reveals(state, line):
            other = step(twin, line)
            assert seen(other.state, other.entries) == seen(outcome.state, outcome.entries), line
            compared += 1
        state = outcome.state
    assert compared > 150
