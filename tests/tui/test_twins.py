"""Two campaigns that differ only in secrets give the same bytes at every outlet that a player has."""

import copy
import random
from contextlib import suppress

import msgspec
import pytest

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.records import Public
from factorum_core.model.state import Character, Endeavour, Misfortune
from factorum_core.views import redaction
from factorum_saves import demo, exports
from factorum_saves.players import TAIL, Feed
from factorum_saves.store.home import Home
from factorum_tui.players import board
from factorum_tui.players.seat import Player
from tests.core.random_play import random_lines
from tests.core.table import Table
from tests.core.test_secrets import reveals, secret_lines

SIZES = [(80, 24), (120, 36), (200, 56)]
SEAT_KEYS = [*["enter"] * 12, *["down"] * 6, "up", "tab", "backspace", "escape", *"aaa129-", *"CUnse"]


def play_on(rng, table, length):
    for _ in range(length):
        with suppress(Refusal):
            table.run(random_lines(rng, table.state))


def resets_a_pace(line):
    return "every=" in line and "Unseen" not in line


def twins(rng, table):
    """The second has every sort of secret changed. Then both play on alike, by commands that reveal none."""
    one, other = copy.deepcopy(table), copy.deepcopy(table)
    other.state.seed = "another"
    other.play(*["note 'The Magos lied' secret=yes"] * rng.choice([0, TAIL + 1]))
    for _ in range(2):  # the second round works on what the first has hidden
        other.play(*(line for line in list(secret_lines(rng, other.state)) if not resets_a_pace(line)))
    for _ in range(rng.choice([0, 10, 30])):
        line, pair = random_lines(rng, one.state), (copy.copy(one), copy.copy(other))
        with suppress(Refusal):
            if not any(reveals(each.state, line) for each in pair):
                one, other = (each.play(line) for each in pair)
    other.play(*filter(resets_a_pace, list(secret_lines(rng, other.state))))  # last, since time would show a pace
    return one, other


def at_a_seat(feed, name, keys):
    player = Player(feed, feed.character_named(name))
    for key in keys:
        player.press(key)
        yield player.draw(80, 24)


def outlets(cli, campaign, keys):
    feed = Feed(campaign)
    view = feed.board()
    commands = [["show"], ["show", "--json"], *(["export", "--format", each] for each in exports.FORMATS)]
    commands += [["export", "--downtime", number] for number in (view.header.downtime, 999)]
    for verb, *options in commands:
        result = cli(verb, campaign.name, *options)
        assert result.exit_code == (1 if options[-1:] in (["backup"], ["foundry"], [999]) else 0), result.stderr
        yield f"{verb} {options}", (result.exit_code, result.stdout_bytes, result.stderr_bytes)
    for size in SIZES:
        yield f"the display at {size}", [board.draw(view, *size, turn) for turn in range(3)]
    for who, pressed in zip(campaign.read().state.characters, keys, strict=False):
        yield f"the seat of {who.name}", list(at_a_seat(feed, who.name, pressed))


@pytest.mark.parametrize("seed", range(4))
def test_twin_campaigns_look_alike_at_every_outlet(seed, cli, tmp_path, monkeypatch):
    rng, table = random.Random(seed), Table()
    if seed % 2:
        table.history = demo.build()
    for episode in range(3):
        play_on(rng, table, episode * 20 if seed % 2 else 70)
        keys = [["enter", "G", "escape", "a", *rng.choices(SEAT_KEYS, k=25)] for _ in range(2)]
        seen, truths = [], []
        for at, twin in enumerate(twins(rng, table)):
            monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / f"{episode}-{at}"))
            seen.append(dict(outlets(cli, Home().create("saga", twin.history), keys)))
            truths.append(cli("show", "saga", "--gm").output)
        assert truths[0] != truths[1]
        assert [outlet for outlet in seen[0] | seen[1] if seen[0].get(outlet) != seen[1].get(outlet)] == []


@pytest.mark.crashes
def test_an_outlet_that_crashes_is_not_taken_for_one_that_keeps_secrets(cli, party, monkeypatch):
    monkeypatch.setattr(exports, "export", lambda *_, **__: 1 / 0)
    with pytest.raises(AssertionError, match="something went wrong"):
        dict(outlets(cli, party, []))


@pytest.mark.parametrize("sort", [Character, Endeavour, Misfortune, Entry])
def test_a_field_added_to_a_record_stays_hidden_until_it_is_marked_public(sort):
    added = [("motive", str, ""), ("motto", Public[str], "")]
    grown = msgspec.defstruct("Grown", added, bases=(sort,), kw_only=True)
    history = demo.build()
    state, log = history.state, list(history.entries())
    records = {Character: state.characters, Endeavour: state.endeavours, Misfortune: state.misfortunes, Entry: log}[
        sort
    ]
    records[:] = [grown(**msgspec.structs.asdict(each), motive="treachery", motto="vigilance") for each in records]
    assert b"treachery" in msgspec.json.encode([state, log])
    seen = msgspec.json.encode([redaction.for_players(state), *redaction.open_entries(state, log)])
    assert b"vigilance" in seen and b"treachery" not in seen
