"""Characters and factions that one side has renamed since the last import."""

import pytest
from msgspec import structs

from factorum_core.common.merging.three_way import Take
from factorum_core.games.maledictum import influence
from factorum_core.games.maledictum.data import Party
from factorum_saves.imports import recognising
from tests.saves.foundry.table import Table, new_actor

KEY = "imperial-fleet"


@pytest.fixture
def actor():
    return new_actor()


@pytest.fixture
def table(tmp_path, actor):
    table = Table(tmp_path)
    table.take(actor)
    return table


def factions_of(actor):
    return actor["system"]["influence"]["factions"]


def factions(table):
    return [each.name for each in table.state.factions]


def comrade():
    return new_actor() | {"_id": "actor00000000002", "name": "Oren"}


def test_a_faction_renamed_in_foundry_keeps_what_the_downtime_gave(table, actor, run_macro):
    table.do("influence Tamsin Navy value=3")
    factions_of(actor)[KEY]["name"] = "Battlefleet"
    reading = table.take(actor)
    assert reading.summary == "Imported Tamsin (Influence: rename Navy to Battlefleet)."
    assert factions(table) == ["Battlefleet"] and table.pending() == {"Influence": ["Battlefleet +1 → +3 (+2)"]}
    run_macro(table.macro(), actor)
    assert [each["name"] for each in factions_of(actor).values()] == ["Battlefleet"]
    assert table.take(actor).lines == [] and table.sheet()["influence"] == {"Battlefleet": 3}


def test_a_faction_that_the_macro_added_can_be_renamed_before_the_next_import(table, actor, run_macro):
    table.do("influence Tamsin Guilders value=2")
    run_macro(table.macro(), actor)
    factions_of(actor)["guilders"]["name"] = "Coin Guild"
    table.take(actor)
    assert factions(table) == ["Navy", "Coin Guild"] and table.sheet()["influence"] == {"Navy": 1, "Coin Guild": 2}
    assert run_macro(table.macro(), actor)[1] == []


@pytest.mark.parametrize("their_name", ["Navy", "Battlefleet"])
def test_another_actor_has_the_same_faction_under_either_name(table, actor, their_name):
    other = comrade()
    table.take(other)
    factions_of(actor)[KEY]["name"], factions_of(other)[KEY]["name"] = "Battlefleet", their_name
    table.take(actor, other)
    assert factions(table) == ["Battlefleet"] and table.take(other, actor).lines == []


@pytest.mark.parametrize(("take", "name"), [(Take.CAMPAIGN, "Fleet"), (Take.FILE, "Battlefleet")])
def test_a_faction_that_both_sides_renamed_is_a_conflict_once(table, actor, take, name):
    table.do("rename faction Navy to=Fleet")
    factions_of(actor)[KEY]["name"] = "Battlefleet"
    assert len(table.read(actor).conflicts) == 1
    table.take(actor, take=take)
    assert factions(table) == [name] and table.take(actor).lines == []


def test_a_row_that_is_given_another_known_factions_name_is_that_faction(table, actor):
    table.do("faction Inquisition")
    factions_of(actor)[KEY]["name"] = "Inquisition"
    table.take(actor)
    assert factions(table) == ["Navy", "Inquisition"] and table.sheet()["influence"] == {"Inquisition": 1}


def test_the_patrons_name_for_a_faction_is_matched_and_stays_secret(table):
    ratings = {"factions": {KEY: {"name": "Navy", "sources": [{"value": 1}]}}}
    patron = {"name": "Lord Hale", "type": "patron", "system": {"influence": ratings}}
    table.take(patron)
    factions_of(patron)[KEY] = {"name": "The traitor fleet", "sources": [{"value": 2}]}
    for _ in range(2):
        table.take(patron)
        assert factions(table) == ["Navy"]
        assert influence.figures(table.state, Party.of(table.state).patron.influence) == {"Navy": 2}


def test_a_former_name_is_not_read_from_the_words_of_the_log(table):
    table.do("rename character Tamsin to=Ash", "rename item Laspistol who=Ash to=Spark")
    reworded = [structs.replace(entry, text="A name changes.") for entry in table.editor.history.entries()]
    assert recognising.bearers(table.state, reworded) == {"tamsin": table.who, "ash": table.who}


def test_an_import_tells_first_of_what_changes_and_logs_only_that(table, actor):
    other = comrade()
    table.take(other)
    reading = table.take(actor, other | {"name": "Oren Vale"})
    assert reading.summary == "Imported Oren Vale (once Oren)."
    assert reading.read[1::2] == ["  Oren Vale (updated, once Oren)", "  Tamsin (no change)"]
    assert table.take(actor).summary == "Imported Tamsin."
