"""Two campaigns that differ only in secrets look the same to players, whatever is then done in both."""

import random

import pytest
from msgspec import json

from factorum_core import sheets
from factorum_core.engine import apply as engine
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Spiral, Stage, State
from factorum_core.views.players import players_view
from tests.core.random_play import random_lines
from tests.core.table import no_dice


def seen(state, entries=()):
    return json.encode(players_view(state, entries))


def step(state, line):
    return engine.step(state, language.parse(state, line), no_dice)


def secret_lines(rng, state):
    """Commands that change nothing but secrets."""
    yield "note 'The Magos lied' secret=yes"
    yield f"influence patron {rng.choice(['Administratum', 'ECCLESIARCHY', 'Unmet'])} value={rng.randint(-5, 5)}"
    yield f"misfortune Unseen{len(state.misfortunes)} start=1 limit={rng.randint(2, 4)} every=9 open=yes hidden=yes"
    if state.base:
        yield "degrade"
    if state.patron.name:
        yield language.line("patron", name=state.patron.name, betrayal_discovered=True)
    for e in state.endeavours:
        if e.order and e.order.sealed:
            dice = " ".join(f"{die}={rng.randint(1, 100)}" for die in ("outcome", "time", "severity"))
            yield from (f"adjust {e.id} delay={rng.randint(-40, 40)} {dice}", f"hold {e.id}", f"report {e.id} debt=Pay")
    for each in state.misfortunes:
        if each.name.startswith("Unseen"):
            yield f"overrule {each.name} loss={rng.randint(0, each.limit)}"
            yield f"rename misfortune {each.name} to={each.name}x"
        elif each.state is Spiral.SPIRALLING and not each.open:
            yield language.line("misfortune", name=each.name, limit=each.limit + 3, every=rng.randint(0, 50))


def reveals(state, line):
    """Whether a rule makes a secret public in this command."""
    command = language.parse(state, line)
    values = command.values
    if command.verb == "resolve":
        settled = [sheets.endeavour(state, values["id"])] if "id" in values else state.endeavours
        return any(e.stage is Stage.DUE and e.kind in ("background", "bank", "bolster", "craft") for e in settled)
    return command.verb in ("visit", "misfortune", "overrule") or "stop" in values


@pytest.mark.parametrize("seed", range(6))
def test_twin_campaigns(seed):
    rng, state, compared = random.Random(seed), State(seed="one"), 0
    for _ in range(250):
        twin, line = state.copy(), random_lines(rng, state)
        twin.seed = "other"
        for _ in range(3):
            secret = rng.choice(list(secret_lines(rng, twin)))
            if "every" in secret and "Unseen" not in secret and line.startswith("advance"):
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
