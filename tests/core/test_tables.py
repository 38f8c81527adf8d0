"""Every edge of every table, with the figures written out afresh and reached through the commands."""

import re

import pytest

from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.dice import SkillCheck
from factorum_core.games.rogue_trader.data import Dynasty, Order
from factorum_core.model.checks import Part
from tests.core.table import Table, after

TABLE = Table(
    "character Vex solars=9000 tech_priest=yes",
    "skill Vex Command total=50",
    "skill Vex Tech total=50",
    "dynasty profit=50",
).state
ORDER = "declare background who=Vex name=Survey"


def first_test(*lines):
    return after(TABLE, *lines).endeavours[0].tests[0]


def acquisition_target(keys):
    told = Table("dynasty profit=50").run(f"acquire Guards {keys} d100=1").entries[0].text
    return int(re.search(r"(?:against|a target of) (−?\d+)", told)[1].replace("−", "-"))


@pytest.mark.parametrize(
    ("target", "die", "success", "sl", "verdict"),
    [
        (0, 5, True, 0, "success"),
        (0, 6, False, 0, "failure"),
        (-1, 6, False, 0, "failure"),
        (-9, 10, False, -1, "failure"),
        (-10, 6, False, -1, "failure"),
        (-11, 1, True, 0, "success"),
        (49, 49, True, 0, "success"),
        (49, 50, False, -1, "failure"),
        (50, 49, True, 1, "success"),
        (50, 9, True, 5, "success"),
        (50, 10, True, 4, "success"),
        (50, 11, True, 4, "critical success"),
        (120, 95, True, 3, "success"),
        (120, 96, False, 0, "failure"),
        (120, 99, False, 0, "fumble"),
        (99, 100, False, -1, "fumble"),
    ],
)
def test_imperium_maledictum_tests(target, die, success, sl, verdict):
    test = SkillCheck(who="Vex", parts=[Part("Tech", target)]).roll(die)
    assert (test.success, test.levels, test.verdict) == (success, sl, verdict)


@pytest.mark.parametrize(
    ("die", "better", "worse"), [(1, 1, 10), (50, 5, 50), (69, 69, 96), (77, 77, 77), (100, 100, 100)]
)
def test_digit_swaps(die, better, worse):
    checks = [SkillCheck(who="Vex", parts=[Part("Tech", 50)], advantage=sign) for sign in (1, -1)]
    assert [check.roll(die).result for check in checks] == [better, worse]


@pytest.mark.parametrize(
    ("sources", "target"), [(-3, 30), (-2, 40), (-1, 50), (0, 50), (1, 50), (2, 60), (3, 70)]
)  # fmt: skip
def test_further_sources(sources, target):
    assert (
        first_test("declare freeform who=Vex name=A skill=Tech", f"roll 1 d100=1 advantage={sources}").target == target
    )


@pytest.mark.parametrize(
    ("grade", "modifier"),
    {
        "very-easy": 60,
        "easy": 40,
        "routine": 20,
        "challenging": 0,
        "difficult": -10,
        "hard": -20,
        "very-hard": -30,
    }.items(),
)
def test_difficulties(grade, modifier):
    declaration = f"declare freeform who=Vex name=A skill=Tech difficulty={grade}"
    assert first_test(declaration, "roll 1 d100=1").target == 50 + modifier


@pytest.mark.parametrize(("grade", "modifier"), {"common": 0, "scarce": -10, "rare": -20, "exotic": -30}.items())
def test_crafting_modifiers(grade, modifier):
    declaration = f"declare craft who=Vex item=Axe price=4 needed=9 availability={grade}"
    assert first_test(declaration, "roll 1 d100=1").target == 50 + modifier


@pytest.mark.parametrize(("price", "needed"), {0: 5, 500: 5, 501: 10, 1000: 10, 1001: 15, 3000: 15, 3001: 20}.items())
def test_the_sl_that_a_craft_needs(price, needed):
    assert after(TABLE, f"declare craft who=Vex item=Axe price={price} availability=rare").projects[0].needed == needed


@pytest.mark.parametrize(
    ("care", "fee", "total"), [("poor", 100, 30), ("standard", 200, 40), ("good", 600, 50), ("excellent", 1200, 70)]
)
def test_medicae_care(care, fee, total):
    state = after(TABLE, "expert Ansa kind=medicae total=99", "injury Vex Burns")
    state = after(state, f"declare medicae who=Vex care={care}", "roll 1 d100=1")
    assert (9000 - Sheet.of(state.characters[0]).solars, state.endeavours[0].tests[0].target) == (fee, total)


@pytest.mark.parametrize(
    ("die", "bonus", "success", "sl", "verdict"),
    [
        (49, 1, True, 1, "success"),
        (59, 1, True, 0, "success"),
        (60, 1, False, -1, "failure"),
        (55, 1, True, 0, "critical success"),
        (39, -1, True, 0, "success"),
        (44, -1, False, -1, "fumble"),
        (5, -9, True, 0, "success"),
        (6, -9, False, -5, "failure"),
        (95, 9, True, 4, "success"),
        (96, 9, False, 0, "failure"),
        (99, 9, False, 0, "fumble"),
    ],
)
def test_bonus_sl_against_45(die, bonus, success, sl, verdict):
    test = first_test("declare freeform who=Vex name=A skill=Tech", f"roll 1 d100={die} modifier=-5 sl={bonus}")
    assert (test.success, test.levels, test.verdict) == (success, sl, verdict)


@pytest.mark.parametrize(("years", "days"), {1: 365, 2: 731, 3: 1096, 4: 1461, 99: 36160}.items())
def test_years_are_rounded_to_the_nearest_day(years, days):
    assert after(TABLE, f"advance years={years}").day == days


@pytest.mark.parametrize(("price", "materials"), [(0, 0), (1, 1), (4, 1), (5, 2), (1000, 250)])
def test_materials_round_up(price, materials):
    state = after(TABLE, f"declare craft who=Vex item=Axe price={price} needed=9 availability=rare")
    assert Sheet.of(state.characters[0]).solars == 9000 - materials


@pytest.mark.parametrize(
    ("amount", "risk", "die", "invested"),
    [(99, 1, 2, 99), (100, 1, 2, 101), (100, 1, 1, 0), (9, 20, 21, 10), (9, 20, 20, 0)],
)
def test_investments_round_down(amount, risk, die, invested):
    lines = [
        f"declare bank who=Vex amount={amount} risk={risk}",
        "mission start",
        "mission end",
        f"resolve 1 d100={die}",
    ]
    assert Sheet.of(after(TABLE, *lines).characters[0]).invested == invested


@pytest.mark.parametrize(
    ("key", "modifiers"),
    {
        "quality": "poor 10, common 0, good -10, best -30",
        "availability": "ubiquitous 70, abundant 50, plentiful 30, common 20, average 10, scarce 0, rare -10, "
        "very-rare -20, extremely-rare -30, near-unique -50, unique -70",
        "scale": "negligible 30, trivial 20, minor 10, standard 0, major -10, significant -20, vast -30",
    }.items(),
)
def test_acquisition_modifiers(key, modifiers):
    wanted = {grade: 50 + int(modifier) for grade, modifier in map(str.split, modifiers.split(","))}
    assert {grade: acquisition_target(f"{key}={grade}") for grade in wanted} == wanted


@pytest.mark.parametrize(("grade", "modifier"), {"poor": -20, "common": 0, "good": 10, "best": 20}.items())
def test_hirelings(grade, modifier):
    assert first_test(f"{ORDER} days=9 quality={grade}", "roll 1 d100=1").target == 50 + modifier


@pytest.mark.parametrize(
    ("die", "chance"), {1: 90, 10: 90, 11: 80, 40: 60, 41: 50, 50: 50, 51: 50, 59: 50, 60: 40, 99: 10, 100: 0}.items()
)
def test_chance(die, chance):
    assert Order.of(after(TABLE, f"{ORDER} days=9", f"roll 1 d100={die}").endeavours[0]).chance == chance


@pytest.mark.parametrize(("modifier", "die", "chance"), [(50, 1, 90), (-50, 100, 0)])
def test_chance_is_kept_in_bounds(modifier, die, chance):
    state = after(TABLE, f"{ORDER} days=9", f"roll 1 d100={die} modifier={modifier}")
    assert Order.of(state.endeavours[0]).chance == chance


@pytest.mark.parametrize(
    ("edges", "of_100", "of_1", "of_9"),
    [
        ((1, 10), 25, 1, 3),
        ((11, 25), 50, 1, 5),
        ((26, 50), 75, 1, 7),
        ((51, 70), 100, 1, 9),
        ((71, 80), 125, 2, 12),
        ((81, 90), 150, 2, 14),
        ((91, 100), 200, 2, 18),
    ],
)
def test_true_time(edges, of_100, of_1, of_9):
    for die in edges:
        rolled = [after(TABLE, f"{ORDER} days={days}", f"roll 1 d100=50 time={die}") for days in (100, 1, 9)]
        assert [Order.of(state.endeavours[0]).sealed.due_day for state in rolled] == [of_100, of_1, of_9]


@pytest.mark.parametrize(
    ("edges", "grade", "loss"),
    [((1, 49), "Minor Mishap", 0), ((50, 65), "Nuisance", 1), ((66, 90), "Grim", 2), ((91, 100), "Calamitous", 4)],
)
def test_severity(edges, grade, loss):
    for die in edges:
        table = Table("character Vex", "skill Vex Command total=50", f"{ORDER} days=1")
        table.play(f"roll 1 d100=50 outcome=51 severity={die} d5=4", "advance")
        assert grade.lower() in table.run("resolve 1").entries[0].text.partition("My verdict")[2]
        assert Dynasty.of(table.state).profit == -loss


@pytest.mark.parametrize(("d5", "limit", "loss"), [(1, 2, 1), (5, 2, 1), (5, 5, 4), (5, 6, 5), (3, 9, 3)])
def test_a_rolled_start_stays_below_the_limit(d5, limit, loss):
    table = Table(f"misfortune Cult limit={limit}", roller={5: d5}.get)
    assert table.state.misfortunes[0].loss == loss
