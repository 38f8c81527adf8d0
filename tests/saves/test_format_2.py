"""The campaign frozen in format 2 must open, and mean what it meant. Never rebuild it to pass these."""

import json
import shutil

import pytest

from factorum_saves.store import backups, check
from saves.examples.build import EXAMPLES, contents, in_full
from tests.saves.test_examples import assert_holds

FROZEN = json.loads((EXAMPLES / "format-2.json").read_bytes())
RESHAPED = {"patch", "old_rules", "receipts", "settled_receipts", "imported", "hand_over"}


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-2", home.campaigns / "example")
    return home.open("example")


def assert_as_frozen(campaign):
    """Format 3 may add a field, but loses or changes only those that are named here and tested below."""
    assert_holds(in_full(contents(campaign)), FROZEN, reshaped=RESHAPED)


def test_it_opens_whole_with_its_frozen_values(example, cli):
    assert_as_frozen(example)
    assert {each.path for each in check.side_files(example.folder)} < set(check.check(example.folder).sound)
    for words in (["check"], ["restore"], ["show"], ["show", "--gm", "--json"], ["export", "--gm"]):
        assert cli(*words, "example").exit_code == 0


def test_its_proposals_keep_their_answers_and_their_terms(example):
    fields = ("key", "status", "answer", "downtime", "agrees_to")
    now = in_full(contents(example)["proposals"])
    assert [[each[key] for key in fields] for each in now] == [
        [each[key] for key in fields] for each in FROZEN["proposals"]
    ]
    assert sum(bool(each["answer"]) for each in now) == 3


def test_its_steps_can_be_undone_and_redone(example):
    assert "Incense" in example.run("redo").notice
    example.script(["undo"] * 200)
    assert example.read().state.downtime == 1
    example.script(["redo"] * 199)
    assert_as_frozen(example)


@pytest.mark.parametrize("number", [each.number for each in backups.listed(EXAMPLES / "format-2")])
def test_each_of_its_backups_can_be_restored_and_played_on(example, cli, number):
    assert cli("restore", "example", number).exit_code == 0
    assert example.run("give Vex solars=+1").entries


def test_each_figure_that_was_handed_over_names_its_hand_over(example):
    records = example.read().state.imported
    bases = [(records[owner][source], old) for owner, each in FROZEN["sheets"].items() for source, old in each.items()]
    named = {(figure.hand_over, old["hand_over"]) for base, old in bases for figure in base.figures if figure.handed}
    assert named and all(new == old != "" for new, old in named)
