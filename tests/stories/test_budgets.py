import pytest

from tests.stories.budgets import BUDGETS
from tests.stories.typist import counted


@pytest.mark.parametrize("budget", BUDGETS.values(), ids=BUDGETS)
def test_the_keys_are_within_the_budget(budget):
    assert counted(budget.keys) <= budget.most


def test_undo(gm):
    screen = gm("give Vex solars=-50").keys(BUDGETS["undo"].keys)
    assert screen["characters/Vex/solars"] == 1000
    assert screen.shows("Undid: Vex pays 50 solars")


def test_peek(gm):
    screen = gm("influence patron Administratum value=-3")
    assert not screen.shows("Administratum −3")
    assert screen.keys(BUDGETS["peek"].keys).shows("Administratum −3")
    assert not screen.keys("j").shows("Administratum −3")


def test_spend(gm):
    screen = gm("boon Mira advantage Rapport", "boon Vex advantage Stealth uses=2", "mission start")
    screen.keys(BUDGETS["spend"].keys)
    assert (screen["characters/Vex/boons/#"], screen["characters/Mira/boons/#"]) == (1, 1)


def test_week(gm):
    assert gm().keys(BUDGETS["week"].keys)["day"] == 7


def test_scout(gm):
    screen = gm().keys(BUDGETS["scout"].keys)
    assert screen["endeavours/1/fields"] == {"area": "Lower docks"}
    assert screen.keys("t ⏎ ␣").shows("Vex: gains Advantage on Lore and Navigation about Lower docks")


def test_income(gm):
    screen = gm().keys(BUDGETS["income"].keys)
    assert (screen["endeavours/1/tests/@0/roll"], screen["endeavours/1/tests/@0/target"]) == (23, 50)
    assert screen.shows("earns 450 solars")
    assert screen["characters/Vex/solars"] == 1000


def test_reward(gm):
    screen = gm("declare income who=Vex skill=Stealth").keys(BUDGETS["reward"].keys)
    assert (screen["characters/Vex/solars"], screen["day"], screen["endeavours"]) == (1300, 7, [])


def test_whispers(gm):
    tests = gm().keys(BUDGETS["whispers"].keys)["endeavours/1/tests"]
    assert [(test["who"], test["roll"]) for test in tests] == [("Vex", 12), ("Mira", 24), ("Orl", 90), ("Dane", 8)]


def test_order(gm):
    screen = gm("dynasty profit=40", "asset Surveyors").keys("jjj").keys(BUDGETS["order"].keys)
    assert (screen["endeavours/1/tests/@0/target"], screen["endeavours/1/chance"]) == (80, 60)
    assert screen["endeavours/1/fields"].items() >= {"days": 240, "hirelings": "Surveyors", "profit": 2}.items()


def test_usual_order(gm):
    screen = gm("dynasty profit=40", "asset Surveyors", "asset Orsolo kind=ship", "venture Grace").keys("jjj")
    screen.keys(BUDGETS["usual order"].keys)
    assert (screen["endeavours/1/tests/@0/roll"], screen["endeavours/1/fields/hirelings"]) == (65, "Surveyors")


def test_debrief(gm):
    screen = gm("character Ansa", "patron Kael pay=good", "mission start").keys(BUDGETS["debrief"].keys)
    assert [who["xp"] for who in screen["characters"]] == [50] * 5
    assert [who["solars"] for who in screen["characters"]] == [2000, 300, 2000, 1090, 1000]
    assert (screen["day"], screen["phase"]) == (10, "declare")


def test_listed_items(gm):
    filler = (f"catalogue 'Trinket {number}' price=1" for number in range(30))
    screen = gm(
        "world Voll kind=hive", "catalogue Auspex price=300 availability=scarce", "catalogue Rope price=20", *filler
    )
    assert screen.keys(BUDGETS["listed"].keys).shows("Vex buys Auspex for 300 solars (42 against 75)")
    assert screen.keys(BUDGETS["further"].keys)["characters/Vex/solars"] == 680
    assert screen.shows("Buy · Vex · 680 solars")


def test_purchase(gm):
    screen = gm("world Voll kind=hive").keys(BUDGETS["purchase"].keys)
    assert screen["characters/Vex/solars"] == 900
    assert screen.shows("Vex buys Auspex for 100 solars (42 against 75)")


def test_advance(gm):
    screen = gm("give Vex xp=70").keys(BUDGETS["advance"].keys)
    assert screen["characters/Vex/xp"] == 20
    assert screen.shows("Vex advances Rapport to 50")


def test_sheet(gm):
    ansa = gm().keys(BUDGETS["sheet"].keys)["characters/Ansa"]
    assert (ansa["solars"], ansa["fate"], list(ansa["characteristics"].values())) == (200, 3, list(range(31, 40)))


def test_downtime(gm):
    screen = gm().keys(BUDGETS["downtime"].keys)
    assert screen["phase"] == "mission"
    assert [who["slots"] for who in screen["characters"]] == [0, 0, 0, 0]
    assert [who["solars"] for who in screen["characters"]] == [1450, 500, 1000, 390]
    assert screen.shows("Mission briefing") and screen.shows("Advantage on one Stealth (Hide) test")
