"""The campaign frozen in format 2 must open, and mean what it meant. Never rebuild it to pass these."""

import json
import shutil
from collections import Counter

import pytest

from factorum_core.common.handed_rolls import with_players
from factorum_core.common.rename import renaming
from factorum_core.views.players import PlayersViews
from factorum_core.views.retelling import retold
from factorum_saves.migrations.format_2.state import state as format_2_state
from factorum_saves.recaps import Recaps, place_file
from factorum_saves.store import backups, check
from factorum_saves.store.handed_rolls import HandedRolls
from saves.examples.build import EXAMPLES, contents, in_full
from tests.saves.test_examples import assert_holds

FROZEN = json.loads((EXAMPLES / "format-2.json").read_bytes())
RESHAPED = {
    "brief",
    "heading",
    "former_name",
    "news",
    "recap",
    "patch",
    "old_rules",
    "receipts",
    "settled_receipts",
    "imported",
    "hand_over",
    "rolls",
    "rolls_events",  # dropped: events are now offered to every table
}


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-2", home.campaigns / "example")
    return home.open("example")


def assert_as_frozen(campaign):
    """Format 3 may add a field, but loses or changes only those that are named here and tested below."""
    now = in_full(contents(campaign))
    for proposed in (proposal["proposed"] for proposal in now["proposals"]):
        proposed["downtime"] = proposed["after_mission"] and proposed["after_mission"] + 1
    assert_holds(now, FROZEN, reshaped=RESHAPED)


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


def test_the_words_kept_beside_its_sentences_are_still_told(example):
    snapshot = example.read()
    history, kept = FROZEN["history"], Counter()
    entries = [*history["settled"], *(entry for step in history["done"] for entry in step["entries"])]
    for entry, frozen in zip(snapshot.history.entries(), entries, strict=True):
        assert retold(entry, {}) == frozen["text"]
        if frozen["brief"]:
            assert retold(entry, {}, recap=True) == frozen["brief"]
        if frozen["former_name"]:
            assert renaming(entry)[0] == frozen["former_name"]
        if frozen["heading"]:
            assert frozen["heading"] in (entry.what.figures.get("mission"), entry.what.figures.get("title"))
        if frozen["news"] and entry.topic != "misfortune":
            event = PlayersViews(snapshot.state, [entry]).board().headline.lead
            assert in_full(event.news) == frozen["news"]
        kept.update(key for key in ("brief", "former_name", "heading", "news") if frozen[key])
    assert len(kept) == 4


def test_its_next_recap_starts_where_its_last_ended(example):
    told = place_file(example.folder).read()
    assert [int(id) for id, _ in told.entries] == FROZEN["recap"]["fingerprints"]
    assert told.start == FROZEN["recap"]["start"]
    for _ in ("before the upgrade", "and after it"):
        first = Recaps(example.read()).view().parts[0]
        assert first.title == "Downtime 2" and first.paragraphs[0].text.startswith("Vex buys Rope.")
        example.run("note Later")


def test_a_project_whose_endeavour_was_removed_keeps_its_title():
    projects = [
        {"name": f"{kind}: Navy", "kind": kind, "about": [{"name": "Navy"}]} for kind in ("woo", "spy", "praise")
    ]
    new = format_2_state({"projects": projects, "definitions": [{"key": "spy"}]})
    assert [project.get("orphaned") for project in new["projects"]] == [True, None, None]


def test_its_handed_rolls_still_wait_and_its_thrown_die_is_played(example):
    state, handed = example.read().state, HandedRolls(example).read()
    assert [(go.endeavour, go.dice) for go in handed] == [(8, None), (9, [42])]
    assert with_players(state, handed) == [8]
    assert "Vex's step" in example.run("undo").notice
    assert example.run("roll 9").entries[0].tests[0].die == 42
