"""The campaign frozen in format 1 must open, and mean what it meant. Never rebuild it to pass these."""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from factorum_core.engine import projects
from factorum_core.engine.rulebook import rulebook
from factorum_core.games.maledictum.data import Materials, Outlay, Party, Sheet
from factorum_core.games.rogue_trader.data import Dynasty, Order
from factorum_core.model import dates
from factorum_saves.store import backups, format
from factorum_saves.store.inbox import Inbox
from saves.examples.build import in_full

EXAMPLES = Path(__file__).parents[2] / "saves" / "examples"
FROZEN = json.loads((EXAMPLES / "format-1.json").read_bytes())
RESHAPED = {"tests", "profit", "purses"}  # of an entry


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-1", home.campaigns / "example")
    return home.open("example")


def assert_holds(now, frozen, path="state", reshaped=frozenset({"former_names"})):
    """A field may be added since, but none lost or changed."""
    if isinstance(frozen, dict):
        for key in frozen.keys() - reshaped:
            assert_holds(now[key], frozen[key], f"{path}/{key}", reshaped)
    elif isinstance(frozen, list):
        for index, pair in enumerate(zip(now, frozen, strict=True)):
            assert_holds(*pair, f"{path}/{index}", reshaped)
    else:
        assert now == frozen, path


def in_format_1(state):
    """A state put back in the shape of format 1, with each id turned to its name."""
    things = (each for category in rulebook(state).categories.values() for each in category.everywhere(state))
    names = {each.id: each.name for each in things}

    def figures(ratings):
        return {names.get(each.faction.id, each.faction.name): each.value for each in ratings}

    def boons(held):
        return [in_full(each) | {"subject": each.subject and each.subject.name} for each in held]

    def character(who):
        sheet = Sheet.of(who)
        contacts = [{"name": c.name, "faction": names.get(c.faction), "influence": c.regard} for c in who.contacts]
        return (in_full(who) | in_full(sheet)) | {
            **{key: figures(getattr(sheet, key)) for key in ("influence", "fumbles")},
            **{key: [each.name for each in getattr(sheet, key)] for key in ("injuries", "augmetics")},
            **{key: [in_full(each) | {"name": ""} for each in getattr(sheet, key)] for key in ("plans", "last_plans")},
            "contacts": contacts,
            "boons": boons(sheet.boons),
        }

    def test(each):
        further = sum(part.value for part in each.parts if part.label.startswith("further "))
        bonus = re.search(r"([+−]\d+) SL", each.note)
        return in_full(each) | {
            "skill": names.get(each.skill_id, each.skill),
            "advantage": ("with Advantage" in each.note) - ("with Disadvantage" in each.note) + further // 10,
            "bonus_sl": int(bonus[1].replace("−", "-")) if bonus else 0,
            "rogue_trader": each.game == "rogue-trader",
        }

    def endeavour(e):
        order = Order.of(e) if e.kind == "background" else None
        outlay = Outlay() if order else Outlay.of(e)
        return in_full(e) | {
            "id": e.number,
            "members": [names[each] for each in e.members],
            "helpers": [names[each] for each in e.helpers],
            "slots_from": [names[each] for each in outlay.slots_from],
            "paid": outlay.paid,
            "tweaks": [{"modifier": 0, "advantage": 0, "sl": 0, "skill": None} | each.values for each in e.adjustments],
            "tests": list(map(test, e.tests)),
            "order": order and in_full(order) | {"assists": list(map(test, order.assists))},
            "recipe": in_full(e.definition),
        }

    def project(each):
        materials = Materials.of(each) if each.kind == "craft" else Materials()
        paid = {"payer": names.get(materials.payer), "materials": materials.cost}
        return in_full(each) | in_full(materials) | paid | {"name": projects.title(state, each)}

    party = Party.of(state)
    favours = [Outlay.of(e).debt for e in state.endeavours if e.kind == "commission"]
    return (in_full(state) | in_full(party) | in_full(Dynasty.of(state))) | {
        "epoch": in_full(dates.epoch(state)),
        "characters": list(map(character, state.characters)),
        "boons": boons(party.boons),
        "factions": [each.name for each in state.factions],
        "patron": in_full(party.patron) | {"influence": figures(party.patron.influence)},
        "projects": list(map(project, state.projects)),
        "debts": [in_full(each) for each in state.debts if each.id not in favours],
        "endeavours": list(map(endeavour, state.endeavours)),
        "next_id": state.next_endeavour,
        "recipes": in_full(state.definitions),
    }


def assert_as_frozen(campaign):
    snapshot = campaign.read()
    assert_holds(in_format_1(snapshot.state), FROZEN["state"])
    assert [entry.text for entry in snapshot.log()] == FROZEN["log"]


def test_it_opens_with_its_frozen_values(example, cli):
    assert_as_frozen(example)
    assert example.read().head.closed
    proposals = Inbox(example.folder).read(example.read().history)
    assert [each.status for each in proposals] == ["accepted", "declined", "waiting"]
    for words in (["check"], ["restore"], ["show"], ["show", "--gm"], ["show", "--gm", "--json"]):
        assert cli(*words, "example").exit_code == 0


def test_reading_it_drops_nothing_of_its_steps(example):
    def kept(step):
        entries = [{key: each[key] for key in each.keys() - RESHAPED} for each in step["entries"]]
        rest = {key: value for key, value in step.items() if value and key != "patch"}
        return (
            rest
            | {"entries": entries}
            | ({"replaced": list(map(kept, step["replaced"]))} if "replaced" in step else {})
        )

    stored = json.loads((example.folder / format.HEAD).read_bytes())["campaign"]["1"]["body"]["history"]
    now = json.loads(msgspec.json.encode(example.read().history))
    for pile in ("done", "undone"):
        assert_holds(now[pile], list(map(kept, stored[pile])), pile)
    assert (now["next_number"], now["fixed"]) == (stored["next_number"], stored["fixed"])
    for entry, old in zip(
        example.read().history.entries(),
        [*stored["settled"], *(each for step in stored["done"] for each in step["entries"])],
        strict=True,
    ):
        assert entry.balance("profit") == old.get("profit")
        assert {each.owner: each.value for each in entry.balances if each.owner} == old.get("purses", {})
        assert [(each.who, each.die) for each in entry.tests] == [
            (each["who"], each["die"]) for each in old.get("tests", [])
        ]


def test_former_names_still_open_a_seat(example):
    snapshot = example.read()
    for who, frozen in zip(snapshot.state.characters, FROZEN["state"]["characters"], strict=True):
        assert {snapshot.history.once_named(name) for name in [frozen["name"], *frozen["former_names"]]} == {who.id}


def test_its_backups_agree_with_it_on_each_character(example):
    now = [who.id for who in example.read().state.characters]
    for each in backups.listed(example.folder):
        then = [who.id for who in format.read_head(each.path).history.state.characters]
        assert then and then == now[: len(then)]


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
    assert (state.downtime, Dynasty.of(state).achievement) == (3, 170)
    assert "Captain Rhee" in [contact.name for contact in state.characters[2].contacts]
    assert cli("check", "example").exit_code == 0


def test_each_of_its_backups_can_be_restored(example, cli):
    for number in [each.number for each in backups.listed(example.folder)]:
        assert cli("restore", "example", number).exit_code == 0
        assert list(example.read().log()) != [] and example.run("note again").entries
