"""Ids, renames and amended names, tried on seeded random campaigns."""

import re

import pytest

from factorum_core.engine.rulebook import rulebook
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from tests.core.random_play import EACH_GAME_AND_ALL
from tests.core.random_play.player import line as spelt
from tests.core.table import Table, after, step
from tests.core.test_properties import played

each_game = pytest.mark.parametrize("games", [*map(tuple, EACH_GAME_AND_ALL)], ids="+".join)
NAMES = ["Vex", "Oda", "Administratum", "Ecclesiarchy", "Pirates", "Cult", "Blight", "Armsmen", "Sister Ansa"]


def ids(state):
    return [thing.id for category in rulebook(state).categories.values() for thing in category.everywhere(state)]


def public(table):
    return table.players() | {"gm": table.gm() | {"log": None}}


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_ids_are_unique_and_the_log_never_runs_backwards(seed, games):
    moves = played(seed, games)
    for move in moves:
        assert len(set(ids(move.after))) == len(ids(move.after)), move.line
        assert move.verb != "rename" or ids(move.after) == ids(move.before), move.line
    days = [entry.day for move in moves for entry in move.entries]
    assert days == sorted(days)


def test_an_id_outlasts_undo_redo_and_amend_and_goes_to_nobody_else():
    table = Table("character Vex", "character Mra", "item Mra Lasgun")
    first = ids(table.state)
    for lines in (["undo", "undo", "redo", "redo"], ["amend 2 name=Mira"], ["undo"], ["rename character Vex to=Kull"]):
        assert ids(table.play(*lines).state) == first
    assert table.play("character Vex").state.characters[-1].id not in first
    assert table.play(*["undo"] * 4, "character Oda").state.characters[-1].id not in first


@each_game
@pytest.mark.parametrize("seed", range(2))
def test_amending_a_name_equals_having_typed_it(seed, games):
    moves, amended = played(seed, games)[:150], 0
    lines = [move.line for move in moves]
    table = Table(*lines, games=games, seed=str(seed))
    for name in NAMES:
        pattern = re.compile(rf"\b{name}\b(?! [IVX]\b)", re.IGNORECASE)
        uses = [place for place, line in enumerate(lines) if pattern.search(line)]
        if not uses or any(lines[place].startswith(("rename", "remove", "declare craft")) for place in uses):
            continue  # the name may have passed to something else
        first = moves[uses[0]]
        values = parse(first.before, first.line).values
        (key,) = (key for key, value in values.items() if pattern.search(str(value)))
        retyped = Table(*(pattern.sub("Zed", line) for line in lines), games=games, seed=str(seed))
        assert public(table.play(f"amend {uses[0] + 1} {key}=Zed")) == public(retyped), first.line
        assert len(set(ids(table.state))) == len(ids(table.state))
        table.run("undo")
        amended += 1
    assert amended


def renamed(state):
    """With another name for everything that a rule does not look up by its name."""
    for key, category in rulebook(state).categories.items():
        if key in ("skill", "project", "homebrew"):
            continue
        for place, who in enumerate(state.characters if category.owned else [None]):
            for number, thing in enumerate(category.held(state, who)):
                owner = who.name if who else None
                naming = {"what": key, "name": thing.name, "who": owner, "nth": 1 if category.may_repeat else None}
                state = after(state, spelt("rename", **naming, to=f"N{place}x{number}"))
    return state


def figures(value):
    """All that is not text."""
    if isinstance(value, dict):
        return [figures(each) for each in value.values()]
    if isinstance(value, list):
        return [figures(each) for each in value]
    return None if isinstance(value, str) else value


@each_game
@pytest.mark.parametrize("seed", range(2))
def test_renaming_everything_changes_no_outcome(seed, games):
    def outcome(state, line):
        table = Table(games=games)
        table.history.state = step(state, line).state
        return figures(table.gm())

    onward = re.compile(r"resolve( \d+)?|cancel \d+|mission end|roll \d+ d100=[\d,]+")
    moves = [move for move in played(seed, games) if onward.fullmatch(move.line)]
    assert len(moves) > 20
    for move in moves:
        assert outcome(renamed(move.before), move.line) == outcome(move.before, move.line), move.line


@each_game
def test_a_game_that_is_dropped_and_regained_has_lost_nothing(games):
    moves, tried = played(0), 0
    for move in moves[::5]:
        try:
            narrowed = after(move.after, spelt("campaign", games=list(games)))
        except Refusal as refusal:
            assert "running" in str(refusal)
            continue
        assert after(narrowed, spelt("campaign", games=move.after.games)) == move.after
        tried += 1
    assert tried
