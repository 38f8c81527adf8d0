"""The campaign frozen in format 3 must open, and mean what it meant. Never rebuild it to pass these."""

import json
import shutil

import pytest

from factorum_core.games.maledictum import catalogue
from factorum_saves.store import backups, check
from saves.examples.build import EXAMPLES, contents, in_full
from tests.saves.test_examples import assert_holds

FROZEN = json.loads((EXAMPLES / "format-3.json").read_bytes())


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-3", home.campaigns / "example")
    return home.open("example")


def test_it_opens_whole_with_its_frozen_values(example, cli):
    assert_holds(json.loads(json.dumps(in_full(contents(example)))), FROZEN, reshaped=set())
    assert ("Rations", 5, "common") in catalogue.listings(example.read().state)
    for words in (["check"], ["restore"], ["show"], ["show", "--gm", "--json"], ["export", "--gm"]):
        assert cli(*words, "example").exit_code == 0


def test_its_steps_can_be_undone_and_redone(example):
    before = example.read()
    steps = len(before.history.done) - before.history.fixed
    example.script(["undo"] * steps)
    assert example.read().state.day < before.state.day
    example.script(["redo"] * steps)
    assert example.read().state == before.state


def test_it_plays_on(example):
    before = example.read().state
    example.script([*(f"cancel {e.number}" for e in before.endeavours if e.late), "mission end"])
    assert example.read().state.downtime == before.downtime + 1
    assert not check.check(example.folder).damaged


@pytest.mark.parametrize("number", [each.number for each in backups.listed(EXAMPLES / "format-3")])
def test_each_of_its_backups_can_be_restored(example, cli, number):
    assert cli("restore", "example", number).exit_code == 0
    assert list(example.read().log()) and example.run("note Again").entries
