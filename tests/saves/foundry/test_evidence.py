"""An import infers nothing from equal numbers: it goes by marks and hand-overs, and asks about the rest."""

import copy
import json

import pytest

from factorum_core.common.merging.three_way import Take
from factorum_core.games.maledictum.data import Sheet
from factorum_saves.imports import disputes
from tests.saves.foundry.table import Table, item, new_actor

ALL, NONE = ({disputes.COPYING.key: word} for word in ("all", "none"))


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.fixture
def actor():
    return new_actor()


def roster(solars=100, items="Rope", influence=0, injuries="Limp"):
    return f'Name,Solars,Items,Influence (Navy),Injuries\nVex,{solars},"{items}",{influence},"{injuries}"\n'


def questions(reading):
    return [conflict.question for conflict in reading.conflicts]


def purses(table):
    return {who.name: Sheet.of(who).solars for who in table.state.characters}


def test_xp_that_was_handed_over_and_spent_is_not_kept(table, actor):
    table.take(actor)
    table.do("mission start", "mission end xp=50")
    table.hand_over()
    actor["system"]["xp"]["total"] += 50
    actor["system"]["skills"]["rapport"]["advances"] = 1
    assert questions(table.read(actor)) == [
        "Tamsin, XP: was 5,000, handed over at 5,050; now 5,050 here, 5,000 in 0.json"
    ]
    table.take(actor, answers=ALL)
    assert (table.sheet()["xp"], table.sheet()["skills"]["Rapport"], table.pending()) == (5000, (35, 1), {})


@pytest.mark.parametrize(
    ("line", "part", "old", "new"),
    [
        ("give Vex solars=+50", "solars", 100, 150),
        ("give Vex solars=-50", "solars", 100, 50),
        ("item Vex Knife", "items", ["Rope"], ["Knife", "Rope"]),
        ("item Vex Rope another=yes", "items", ["Rope"], ["Rope", "Rope"]),
        ("remove injury Limp who=Vex", "injuries", ["Limp"], []),
        ("influence Vex Navy value=1", "influence", {}, {"Navy": 1}),
    ],
)
def test_an_old_value_after_a_hand_over_is_asked_about(table, line, part, old, new):
    table.take(roster())
    table.do(line)
    listed = table.pending()
    table.hand_over()
    assert len(table.read(roster()).conflicts) == 1
    table.take(roster(), answers=ALL)
    assert (table.sheet()[part], table.pending()) == (old, {})
    table.do("undo")
    table.take(roster(), answers=NONE)
    assert (table.sheet()[part], table.pending()) == (new, listed)
    assert table.take(roster()).lines == []


@pytest.mark.parametrize("there", [100, 150])
def test_any_earlier_hand_overs_value_is_an_old_one(table, there):
    table.take(roster())
    for _ in range(2):
        table.do("give Vex solars=+50")
        table.hand_over()
    table.do("give Vex solars=+7")
    (conflict,) = table.read(roster(there)).conflicts
    assert (conflict.choices["copied"].result, conflict.choices["both"].result) == (f"leaves {there + 7}", "leaves 207")


@pytest.mark.parametrize(("answers", "solars", "items"), [(ALL, 70, ["Rope"]), (NONE, 120, ["Knife", "Rope"])])
def test_one_old_value_puts_the_rest_of_that_sheets_hand_over_in_doubt(table, answers, solars, items):
    table.take(roster())
    table.do("give Vex solars=+50", "item Vex Knife")
    table.hand_over()
    assert "Vex, Solars: was 100, handed over at 150; now 150 here, 70 in 0.csv" in questions(table.read(roster(70)))
    table.take(roster(70), answers=answers)
    assert (table.sheet()["solars"], table.sheet()["items"]) == (solars, items)


def test_a_skill_that_is_not_yet_copied_is_kept_and_listed_again(table):
    table.take(file := "Name,Stealth\nVex,40\n")
    table.do("skill Vex Stealth total=45")
    table.hand_over()
    table.take(file)
    assert table.pending() == {"Skills": ["Stealth 40 → 45"]}


def test_hand_over_copy_play_and_import_asks_nothing(table):
    table.take("Name,Solars,Items,Stealth\nVex,100,Rope,\n")
    table.do("give Vex solars=+50", "skill Vex Stealth total=35", *["item Vex Grenade another=yes"] * 2)
    table.hand_over()
    table.take('Name,Solars,Items,Stealth\nVex,20,"Grenade, Lamp",40\n')
    assert [table.sheet()[part] for part in ("solars", "items", "skills")] == [
        20,
        ["Grenade", "Lamp"],
        {"Stealth": (40, 0)},
    ]


@pytest.mark.parametrize("handed_over", [False, True])
def test_macro_play_and_import_asks_nothing(table, actor, run_macro, handed_over):
    table.take(actor)
    table.do("give Tamsin solars=+50 xp=+50", "item Tamsin Knife")
    run_macro(table.macro(), actor)
    if handed_over:
        table.hand_over()
    actor["system"]["solars"] -= 50
    actor["system"]["skills"]["rapport"]["advances"] = 1
    assert actor["items"].pop()["name"] == "Knife"
    table.take(actor)
    assert [table.sheet()[part] for part in ("solars", "xp", "items")] == [500, 5000, ["Laspistol"] * 2]


@pytest.mark.parametrize(
    ("line", "file", "part", "once", "twice"),
    [
        ("give Vex solars=+100", roster(200, "Rope, Rope"), "solars", 200, 300),
        ("give Vex solars=-30", roster(70, "Rope, Rope"), "solars", 70, 40),
        ("influence Vex Navy value=1", roster(100, "Rope, Rope", 1), "influence", {"Navy": 1}, {"Navy": 2}),
        (
            "item Vex Axe",
            roster(100, "Rope, Rope, Axe"),
            "items",
            ["Axe", "Rope", "Rope"],
            ["Axe", "Axe", "Rope", "Rope"],
        ),
        ("remove item Rope who=Vex", roster(), "items", ["Rope"], []),
    ],
)
def test_what_both_sides_moved_alike_is_asked_about(table, line, file, part, once, twice):
    table.take(roster(items="Rope, Rope"))
    table.do(line)
    assert len(table.read(file).conflicts) == 1
    for take, after in [(Take.COPIED, once), (Take.BOTH, twice)]:
        table.take(file, take=take)
        assert table.take(file).lines == [] and table.sheet()[part] == after
        table.do("undo", "undo")


def test_one_advance_bought_on_each_side_is_two(table, actor):
    table.take(actor)
    table.do("learn Tamsin skill=Rapport")
    actor["system"]["skills"]["rapport"]["advances"] = 1
    table.take(actor, answers=NONE)
    assert (table.sheet()["xp"], table.sheet()["skills"]["Rapport"]) == (4900, (40, 2))


def test_money_that_both_sides_spent_is_asked_about_though_it_cannot_be_added(table):
    table.take(roster())
    table.do("give Vex solars=-80")
    (conflict,) = table.read(roster(20), take=Take.BOTH).conflicts
    assert "less than nothing" in conflict.remark


def test_the_only_one_is_gone_if_both_sides_removed_it(table):
    table.take(roster(items="Rope, Axe"))
    table.do("remove item Axe who=Vex")
    assert table.take(roster()).lines == []


def test_one_question_covers_the_whole_import_and_only_some_leads_to_more(table):
    table.take("Name,Solars\nVex,100\nRoe,100\n")
    table.do("give party solars=+50")
    file = "Name,Solars\nVex,150\nRoe,90\n"
    for replies, after in [(["all"], [150, 90]), (["none"], [200, 140]), (["some", "copied", "both"], [150, 140])]:
        answers = {}
        while conflicts := table.read(file, answers=answers).conflicts:
            answers |= disputes.settle(conflicts, answers, lambda *_, replies=replies: replies.pop(0))
        table.take(file, answers=answers)
        assert (replies, list(purses(table).values())) == ([], after)
        table.do("undo")


@pytest.mark.parametrize(
    ("lines", "subject"),
    [
        (["injury Vex Limp", "remove injury Limp who=Vex"], "Injuries, Limp"),
        (["item Vex Rope", "sell Vex Rope price=5"], "Items, Rope"),
        (["item Vex Rope", "remove item Rope who=Vex"], "Items, Rope"),
        (["skill Vex Stealth total=40", "learn Vex skill=Stealth cost=0"], "Skills, Stealth"),
        (["skill Vex Stealth total=45"], "Skills, Stealth"),
        (["character Vex status=dead"], "Status"),
        (["character Vex fate=2"], "Fate"),
    ],
)
def test_a_first_import_does_not_undo_play(table, lines, subject):
    table.do("character Vex", *lines)
    file = "Name,Items,Injuries,Stealth,Status,Fate\nVex,Rope,Limp,40,present,3\n"
    assert any(question.startswith(f"Vex, {subject}:") for question in questions(table.read(file)))


def test_a_first_import_keeps_a_bought_advance_and_its_price_if_told_to(table, actor):
    table.do("character Tamsin xp=5000", "skill Tamsin Rapport total=30", "learn Tamsin skill=Rapport")
    table.take(actor, take=Take.CAMPAIGN)
    assert (table.sheet()["xp"], table.sheet()["skills"]["Rapport"]) == (4950, (35, 1))


def test_a_first_import_fills_in_a_sheet_that_was_only_begun(table, actor):
    table.do("character Tamsin solars=500", "skill Tamsin Stealth total=35", "item Tamsin Laspistol")
    table.take(actor)
    assert (table.sheet()["items"], table.sheet()["skills"]["Stealth"]) == (["Laspistol"] * 2, (35, 1))


@pytest.mark.parametrize("meanwhile", ["hand-over", "import"])
def test_a_dropped_games_part_of_the_record_is_carried_along(table, actor, run_macro, meanwhile):
    actor["items"].append(item(5, "talent", "Lucky"))
    file = actor if meanwhile == "hand-over" else roster().replace("Vex", "Tamsin")
    table.take(file)
    table.do("campaign games=rogue-trader")
    if meanwhile == "hand-over":
        table.do("item Tamsin Knife")
        table.hand_over()
    else:
        table.take(file)
    table.do("campaign games=maledictum")
    assert table.pending() == {}
    if meanwhile == "hand-over":
        run_macro(table.macro(), actor, copied=False)
        assert [each["system"].get("taken", 1) for each in actor["items"] if each["name"] == "Lucky"] == [1]


def test_a_hand_over_without_the_game_does_not_make_the_macro_pay_again(table, actor, run_macro):
    table.take(actor)
    table.do("give Tamsin solars=+70")
    run_macro(table.macro(), actor)
    table.do("campaign games=rogue-trader", "item Tamsin Knife")
    table.hand_over()
    table.do("campaign games=maledictum")
    run_macro(table.macro(), actor)
    assert actor["system"]["solars"] == 570


def namesake(actor):
    other = copy.deepcopy(actor) | {"_id": "actor00000000002"}
    other["system"]["solars"] = 20
    return other


@pytest.mark.parametrize(("answer", "after"), [("new", {"Tamsin": 500, "Tamsin (2)": 20}), ("same", {"Tamsin": 20})])
def test_another_actor_of_the_same_name_is_asked_about_once(table, actor, answer, after):
    table.take(actor)
    (question,) = table.read(namesake(actor), take=Take.FILE).conflicts
    table.take(namesake(actor), answers={question.key: answer})
    assert table.take(namesake(actor)).lines == [] and purses(table) == after


def test_two_actors_of_one_name_in_one_import_are_asked_about(table, actor):
    assert [each.is_identity for each in table.read(actor, namesake(actor)).conflicts] == [True]


def test_another_actor_does_not_take_the_sheet_of_one_who_had_its_name(table, actor):
    table.take(actor)
    table.do("rename character Tamsin to=Fallen")
    table.take(namesake(actor), actor)
    assert purses(table) == {"Fallen": 500, "Tamsin": 20}


def test_a_script_is_told_how_to_say_whose_sheet_it_is(cli, campaign, tmp_path, actor):
    for name, each in [("old", actor), ("new", namesake(actor))]:
        (tmp_path / f"{name}.json").write_text(json.dumps(each))
    cli("import", "saga", tmp_path / "old.json")
    refused = cli("import", "saga", tmp_path / "new.json", "--take", "file")
    assert refused.exit_code == 1 and "--match NAME CHARACTER" in refused.stderr
    assert "Solars: 500 → 20" in cli("import", "saga", tmp_path / "new.json", "--match", "Tamsin", "Tamsin").stdout


SWAP = ["rename character Vex to=X", "rename character Roe to=Vex", "rename character X to=Roe"]


@pytest.mark.parametrize(
    ("renames", "rows", "after"),
    [
        (SWAP, "Vex,500\nRoe,7", {"Roe": 500, "Vex": 7}),
        (SWAP, "Roe,9\nVex,500", {"Roe": 500, "Vex": 9}),
        (SWAP[:2], "Vex,400\nRoe,9", {"X": 400, "Vex": 9}),
        (SWAP[:2], "X,400\nVex,9", {"X": 400, "Vex": 9}),
    ],
)
def test_swapped_names_swap_no_purses(table, renames, rows, after):
    table.take("Name,Solars\nVex,500\nRoe,7\n")
    table.do(*renames)
    table.take(f"Name,Solars\n{rows}\n")
    assert purses(table) == after


def test_a_file_that_may_have_swapped_the_names_too_is_asked_about(table):
    table.take("Name,Solars\nVex,500\nRoe,7\n")
    table.do(*SWAP)
    (question,) = table.read(file := "Name,Solars\nRoe,500\nVex,7\n").conflicts
    assert table.take(file, answers={question.key: "same"}).lines == []


@pytest.mark.parametrize(
    ("what", "one", "other", "who"),
    [("faction", "Navy", "Guild", ""), ("item", "Rope", "Axe", "who=Vex"), ("skill", "Tech", "Lore", "who=Vex")],
)
def test_other_swapped_names_change_nothing(table, what, one, other, who):
    table.take(file := 'Name,Influence (Navy),Influence (Guild),Items,Tech,Lore\nVex,1,2,"Rope, Axe, Axe",30,40\n')
    table.do(*(f"rename {what} {old} to={new} {who}" for old, new in [(one, "X"), (other, one), ("X", other)]))
    assert table.take(file).lines == []


@pytest.mark.parametrize("again", ["macro", "import", "import, macro"])
@pytest.mark.parametrize("gain", [item(5, "equipment", "Lamp"), item(1, "weapon", "Laspistol", quantity=2)])
def test_undoing_an_import_loses_nothing_that_a_later_macro_removed(table, actor, run_macro, gain, again):
    table.take(actor)
    actor["items"] = [each for each in actor["items"] if each["_id"] != gain["_id"]] + [copy.deepcopy(gain)]
    table.take(actor)
    expected = table.sheet()
    table.do(f"sell Tamsin {gain['name']} price=5 nth={expected['items'].count(gain['name'])}")
    run_macro(table.macro(), actor)
    table.do("undo", "undo")
    for step in again.split(", "):
        run_macro(table.macro(), actor) if step == "macro" else table.take(actor)
    table.take(actor)
    assert table.sheet() == expected
