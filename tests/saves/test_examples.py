"""Campaigns saved in each released format must open, and mean what they meant. Never rebuild one to pass these."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from factorum_saves.store import backups, format
from factorum_saves.store.inbox import Inbox
from saves.examples.build import in_full

EXAMPLES = Path(__file__).parents[2] / "saves" / "examples"
FROZEN = json.loads((EXAMPLES / "format-1.json").read_bytes())


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-1", home.campaigns / "example")
    return home.open("example")


def assert_holds(now, frozen, path="state"):
    """A field may be added since, but none lost or changed."""
    if isinstance(frozen, dict):
        for key in frozen:
            assert_holds(now[key], frozen[key], f"{path}/{key}")
    elif isinstance(frozen, list):
        for index, pair in enumerate(zip(now, frozen, strict=True)):
            assert_holds(*pair, f"{path}/{index}")
    else:
        assert now == frozen, path


def assert_as_frozen(campaign):
    snapshot = campaign.read()
    assert_holds(in_full(snapshot.state), FROZEN["state"])
    assert [entry.text for entry in snapshot.log()] == FROZEN["log"]


def test_it_opens_with_its_frozen_values(example, cli):
    assert_as_frozen(example)
    assert example.read().head.closed
    assert [each.status for each in Inbox(example.folder).read()] == ["accepted", "declined", "waiting"]
    for words in (["check"], ["restore"], ["show"], ["show", "--gm"], ["show", "--gm", "--json"]):
        assert cli(*words, "example").exit_code == 0


def test_reading_it_drops_nothing(example):
    stored = json.loads((example.folder / format.HEAD).read_bytes())["campaign"]["1"]["body"]
    assert_holds(json.loads(msgspec.json.encode(example.read().head)), stored, "body")


def test_its_steps_can_be_undone_and_redone(example):
    assert "Incense" in example.run("redo").notice
    example.script(["undo"] * 200)
    assert example.read().state.downtime == 1
    example.script(["redo"] * 199)
    assert_as_frozen(example)


def test_it_plays_on(example, cli):
    example.script(["roll 7 d100=11", "roll 8 d100=11,12,13", "advance days=1", "resolve", "resolve 2"])
    example.script(["mission start", "spend Vex advantage Stealth", "mission end"])
    state = example.read().state
    assert (state.downtime, state.achievement) == (3, 170)
    assert "Captain Rhee" in [contact.name for contact in state.characters[2].contacts]
    assert cli("check", "example").exit_code == 0


def test_each_of_its_backups_can_be_restored(example, cli):
    for number in [each.number for each in backups.listed(example.folder)]:
        assert cli("restore", "example", number).exit_code == 0
        assert list(example.read().log()) != [] and example.run("note again").entries
