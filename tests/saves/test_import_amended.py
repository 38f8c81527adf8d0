"""`amend` replays an import as the changes that it made."""

import pytest

from factorum_core.model.errors import Refusal
from tests.saves.foundry.table import Table, new_actor
from tests.saves.test_import_merge import patron


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def last(table):
    return table.editor.history.next_number - 1


def test_a_corrected_die_reaches_the_purse_through_a_later_import(table):
    table.take("Name,Solars,Stealth\nVex,500,45\n")
    table.do("declare income who=Vex skill=Stealth waive=yes", "roll 1 d100=90")
    roll = last(table)
    table.do("advance", "resolve 1")
    table.take("Name,Solars,Stealth\nVex,450,45\n")
    assert table.sheet()["solars"] == 450
    earned = table.editor.run(f"amend {roll} d100=12").entries
    assert "300 solars" in str(earned) and table.sheet()["solars"] == 750
    assert table.pending() == {"Solars": ["450 → 750 (+300)"]}
    table.do(f"amend {roll} d100=90")
    assert table.sheet()["solars"] == 450


@pytest.mark.parametrize(
    ("slip", "correction", "part", "after"),
    [
        ("give Tamsin xp=+0 solars=+0", "xp=+30", "xp", 5030 - 100),
        ("give Tamsin corruption=+0", "corruption=+2", "corruption", 3),
        ("influence Tamsin Navy value=1", "value=3", "influence", {"Navy": 4}),
        ('contact Tamsin "Bosun Ko" influence=1', "influence=-1", "contacts", {"Bosun Ko": 0}),
        ("characteristic Tamsin Agility value=30", "value=32", "characteristics", {"Agility": 37, "Fellowship": 30}),
        (
            "learn Tamsin skill=Rapport cost=0",
            "skill=Stealth",
            "skills",
            {"Stealth": (50, 3), "Stealth (Hide)": (55, 1), "Rapport": (30, 0)},
        ),
    ],
)
def test_each_figure_keeps_both_the_correction_and_the_imports_change(table, slip, correction, part, after):
    table.take(actor := new_actor())
    table.do(slip)
    number, system = last(table), actor["system"]
    actor["name"] = "Tamsin Vale"
    system["corruption"]["value"] = 1
    system["characteristics"]["ag"]["modifier"] = 5
    system["skills"]["stealth"]["advances"] = 2
    for source in system["influence"]["factions"]["imperial-fleet"]["sources"]:
        source["value"] += 1
    table.take(actor)
    table.do(f"amend {number} {correction}")
    assert table.sheet()[part] == after


def test_an_items_qualities_keep_both(table):
    table.take(actor := new_actor())
    table.do("item Tamsin Laspistol nth=1 flaws=Ugly")
    number = last(table)
    actor["items"][0]["system"]["traits"] = {"list": [{"key": "durable"}]}
    table.take(actor, take="both")
    table.do(f"amend {number} flaws=Bulky")
    assert [(it.qualities, it.flaws) for it in table.who.items] == [(["Durable"], ["Bulky"]), ([], ["Shoddy"])]


@pytest.mark.parametrize(
    ("slip", "correction", "named"),
    [
        ("give Vex solars=+0", "solars=-400", "Vex, Solars from 500 to 50, and that is now 100"),
        ("character Vex status=present", "status=dead", "Vex, Status from present to absent, and that is now dead"),
    ],
)
def test_what_cannot_be_carried_through_is_refused_by_name(table, slip, correction, named):
    table.take("Name,Solars,Status\nVex,500,present\n")
    table.do(slip)
    number = last(table)
    table.take("Name,Solars,Status\nVex,50,absent\n")
    with pytest.raises(Refusal, match=named):
        table.do(f"amend {number} {correction}")


def test_the_patrons_influence_keeps_both(table):
    table.take(patron(1))
    table.do("influence patron Cabal value=1")
    number = last(table)
    table.take(patron(2))
    table.do(f"amend {number} value=3")
    assert "value=4" in table.editor.history.done[-2].lines[0]
