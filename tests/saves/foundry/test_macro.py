import copy

import pytest

from factorum_core.model.errors import Refusal
from tests.saves.foundry.table import Table, item, new_actor


@pytest.fixture
def actor():
    return new_actor()


@pytest.fixture
def table(tmp_path, actor):
    (made := Table(tmp_path)).take(actor)
    return made


def test_it_previews_and_changes_nothing_unless_agreed(table, actor, run_macro):
    table.do("give Tamsin solars=+70", "skill Tamsin Haggling total=40")
    dialog, calls = run_macro(table.macro(), actor, agree=False)
    assert "Solars: +70" in dialog and "By hand: Skills: add Haggling 40" in dialog and calls == []


def test_it_adds_to_an_actor_that_has_moved_on(table, actor, run_macro):
    table.do("give Tamsin solars=+70", "influence Tamsin Navy value=+3", 'remove injury "Sprain (left arm)" who=Tamsin')
    actor["system"]["solars"] = 20
    del actor["items"][2]
    run_macro(table.macro(), actor)
    navy = actor["system"]["influence"]["factions"]["imperial-fleet"]
    assert (actor["system"]["solars"], navy["sources"][-1]) == (90, {"value": 2, "reason": "Downtime"})
    table.do("undo")
    run_macro(table.macro(), actor)
    assert "injury" not in [each["type"] for each in actor["items"]]


def test_an_advance_leaves_the_xp_total_alone(table, actor, run_macro):
    table.do("learn Tamsin skill=Stealth", "learn Tamsin characteristic=Agility by=3", "learn Tamsin talent=Lucky")
    run_macro(table.macro(), actor)
    system = actor["system"]
    assert (system["xp"]["total"], system["characteristics"]["ag"]["advances"]) == (5100, 3)
    assert system["skills"]["stealth"] == {"characteristic": "ag", "advances": 2}


def test_a_new_item_is_copied_from_a_compendium(table, actor, run_macro):
    table.do("item Tamsin Autogun qualities=Master-crafted")
    run_macro(
        table.macro(), actor, compendium=[item(9, "weapon", "Autogun", damage=6, traits={"list": [{"key": "loud"}]})]
    )
    assert actor["items"][-1]["system"] == {
        "damage": 6,
        "traits": {"list": [{"key": "loud"}, {"key": "mastercrafted"}]},
    }


def test_one_is_taken_from_a_stack_and_put_back(table, actor, run_macro):
    actor["items"][0]["system"]["quantity"] = 3
    for line, left in [("remove item Laspistol who=Tamsin", 2), ("undo", 3)]:
        table.do(line)
        run_macro(table.macro(), actor)
        assert actor["items"][0]["system"]["quantity"] == left


def test_boons_are_effects_that_the_import_skips_and_the_next_macro_removes(table, actor, run_macro):
    table.do("boon Tamsin fate", "boon Tamsin influence subject=Navy")
    run_macro(table.macro(), actor)
    keys = [change["key"] for effect in actor["effects"] for change in effect["changes"]]
    assert keys == ["system.fate.max", "system.influence.factions.imperial-fleet.modifier"]
    table.take(actor)
    assert (table.sheet()["fate"], table.sheet()["influence"]) == (3, {"Navy": 1})
    table.do("undo", "undo", "undo")
    run_macro(table.macro(), actor)
    assert actor["effects"] == []


def test_what_was_handed_over_is_not_sent(table, actor, run_macro):
    table.do("give Tamsin solars=+70")
    actor["system"]["solars"] += 70
    table.hand_over()
    table.do("give Tamsin solars=+5")
    run_macro(table.macro(), actor)
    assert actor["system"]["solars"] == 575
    actor["system"]["solars"] += 100
    table.take(actor)
    assert table.sheet()["solars"] == 675


def test_a_return_to_the_old_figure_counts_once_the_macro_has_run(table, actor, run_macro):
    table.do("give Tamsin solars=+70")
    run_macro(table.macro(), actor)
    table.hand_over()
    actor["system"]["solars"] = 500
    table.take(actor)
    assert table.sheet()["solars"] == 500


def test_a_new_faction_is_kept_apart_from_one_that_had_its_name(table, actor, run_macro):
    table.do("rename faction Navy to=Fleet", "influence Tamsin Navy value=-2")
    run_macro(table.macro(), actor)
    table.take(actor)
    assert table.sheet()["influence"] == {"Fleet": 1, "Navy": -2}


def test_an_older_macro_does_not_take_back_a_newer(table, actor, run_macro, monkeypatch):
    macros = []
    for moment in (10**9, 10**10):
        monkeypatch.setattr("time.time_ns", lambda moment=moment: moment)
        table.do("give Tamsin solars=+70")
        macros.append(table.macro())
    run_macro(macros[1], actor)
    assert "A newer macro" in run_macro(macros[0], actor)[0] and actor["system"]["solars"] == 640


def test_without_its_id_an_actor_must_be_the_only_one_of_its_name(table, actor, run_macro):
    table.do("give Tamsin solars=+70")
    actor["_id"] = "actor00000000002"
    assert run_macro(table.macro(), actor, copy.deepcopy(actor))[1] == []
    assert run_macro(table.macro(), actor)[1] == ["update"]


def test_it_holds_no_secret(table):
    table.do("influence patron Cabal value=+2", "liability Hunted")
    assert "Cabal" not in table.macro() and "Hunted" not in table.macro()


def test_it_needs_an_imported_actor(tmp_path):
    (table := Table(tmp_path)).take("Name,Solars\nVex,5\n")
    with pytest.raises(Refusal, match="import the Foundry actors first"):
        table.macro()


def test_a_contact_that_the_macro_made_is_no_news_to_the_next_import(table, actor, run_macro):
    table.do("contact Tamsin Hale faction=Administratum")
    assert "<li>Contacts: add Hale</li>" in run_macro(table.macro(), actor)[0]
    table.do("contact Tamsin Hale faction=Navy")
    assert table.take(actor).summary == "Imported Tamsin."
