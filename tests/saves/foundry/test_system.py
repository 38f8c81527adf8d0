"""What Foundry's Imperium Maledictum system does to the macro's writes, and how it names and counts things."""

import copy

import pytest

from tests.saves.foundry.table import Table, item, new_actor

NO_STEALTH = "delete args.data?.system?.skills?.stealth?.advances"
ONE_MORE_FATE = "await this.actor.update({'system.fate.max': this.actor._source.system.fate.max + 1})"
ONE_OF_EACH = (
    "give Tamsin solars=+70 corruption=+1",
    "learn Tamsin skill=Stealth",
    'learn Tamsin skill="Stealth (Hide)"',
    'learn Tamsin skill="Stealth (Conceal)"',
    "learn Tamsin characteristic=Agility by=2",
    "learn Tamsin talent=Lucky cost=30",
    "influence Tamsin Navy value=+3",
    "contact Tamsin Hale faction=Navy influence=2",
    "item Tamsin Auspex",
    'remove injury "Sprain (left arm)" who=Tamsin',
)


def scripted(trigger, script):
    return {"_id": "effect0000000001", "system": {"scriptData": [{"trigger": trigger, "script": script}]}}


def translated(document, english):
    return document | {"flags": {"babele": {"originalName": english}}}


def factions_of(actor):
    return actor["system"]["influence"]["factions"]


@pytest.fixture
def actor():
    return new_actor()


@pytest.fixture
def table(tmp_path, actor):
    (table := Table(tmp_path)).take(actor)
    return table


@pytest.fixture
def in_foundry(tmp_path):
    """The sheet as a new campaign would read it."""

    def read(actor):
        (newcomer := Table(tmp_path)).take(actor)
        return newcomer.sheet()

    return read


def test_a_stripped_advance_is_reported_and_keeps_its_xp(table, actor, run_macro, in_foundry):
    actor["effects"] = [scripted("preUpdateDocument", NO_STEALTH)]
    table.do("learn Tamsin skill=Stealth", "give Tamsin xp=+20")
    expected = in_foundry(actor) | {"xp": 5020}
    for _ in range(2):
        report = run_macro(table.macro(), actor)[0].split("\n")[-1]
        assert "<ul><li>Advances: Stealth +1</li><li>The price, 100 XP, stays unspent</li></ul>" in report
        assert in_foundry(actor) == expected
    table.take(actor)
    assert (table.sheet()["skills"]["Stealth"], table.sheet()["xp"]) == ((40, 2), 4920)


def test_an_injury_is_healed_before_the_advance_that_it_forbids(table, actor, run_macro, in_foundry):
    actor["items"][2]["effects"] = [scripted("preUpdateDocument", NO_STEALTH)]
    table.do(*ONE_OF_EACH)
    assert "did not take" not in run_macro(table.macro(), actor)[0] and in_foundry(actor) == table.sheet()


@pytest.mark.parametrize("then_import", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        NO_STEALTH,
        "return false",
        "return args.type !== 'item'",
        "return !args.data?.system",
        "delete args.data?.items",
        "delete args.data?.system?.characteristics",
        "delete args.data?.system?.influence",
        "delete args.data?.system?.xp",
        "if (args.data?.system?.solars) args.data.system.solars -= 30",
        "if (args.type === 'item') throw new Error('a broken script')",
    ],
)
def test_what_is_refused_stays_due_and_arrives_once(table, actor, run_macro, in_foundry, script, then_import):
    actor["effects"] = [scripted("preUpdateDocument", script)]
    table.do(*ONE_OF_EACH)
    expected = table.sheet()
    assert "did not take" in run_macro(table.macro(), actor)[0]
    if then_import:
        table.take(actor)
    actor["effects"] = []
    assert "did not take" not in run_macro(table.macro(), actor)[0]
    assert in_foundry(actor) == table.sheet() == expected


def test_a_run_that_is_cut_short_is_finished_by_the_next(table, actor, run_macro, in_foundry):
    table.do(*ONE_OF_EACH)
    writes = run_macro(table.macro(), copy.deepcopy(actor))[1]
    for made in range(len(writes)):
        run_macro(table.macro(), interrupted := copy.deepcopy(actor), cut_after=made)
        run_macro(table.macro(), interrupted)
        assert in_foundry(interrupted) == table.sheet()


def test_what_a_new_items_script_changes_is_kept(table, actor, run_macro):
    fated = item(9, "talent", "Fated") | {"effects": [scripted("immediate", ONE_MORE_FATE)]}
    table.do("learn Tamsin talent=Fated", "character Tamsin fate=4")
    run_macro(table.macro(), actor, compendium=[fated])
    table.take(actor)
    assert actor["system"]["fate"]["max"] == table.sheet()["fate"] == 5


def test_a_second_rank_runs_the_talents_scripts_and_choice(table, actor, run_macro):
    fated = item(9, "talent", "Fated") | {"effects": [scripted("immediate", ONE_MORE_FATE)]}
    table.do("learn Tamsin talent=Fated", "learn Tamsin talent=Fated")
    assert "choice for Fated 2" in run_macro(table.macro(), actor, compendium=[fated])[1]
    assert (actor["system"]["fate"]["max"], actor["system"]["xp"]["total"]) == (5, 5100)


@pytest.mark.parametrize(
    ("left", "line", "expected"),
    [(3, "character Tamsin fate=2", 2), (1, "character Tamsin fate=2", 1), (1, "character Tamsin fate=5", 3)],
)
def test_fate_points_follow_their_maximum(table, actor, run_macro, left, line, expected):
    actor["system"]["fate"]["value"] = left
    table.do(line)
    run_macro(table.macro(), actor)
    assert actor["system"]["fate"]["value"] == expected


def test_a_boons_fate_point_comes_and_goes(table, actor, run_macro):
    actor["system"]["fate"]["value"] = 3
    for line, expected in [("boon Tamsin fate", 4), ("undo", 3)]:
        table.do(line)
        run_macro(table.macro(), actor)
        assert actor["system"]["fate"] == {"max": 3, "value": expected}


def test_an_award_is_in_the_xp_log(table, actor, run_macro):
    table.do("give Tamsin xp=+75", "learn Tamsin skill=Stealth")
    run_macro(table.macro(), actor)
    assert actor["system"]["xp"]["log"]["list"] == [{"xp": 75, "reason": "Downtime", "total": 5175}]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Navis Imperialis", "imperial-fleet"),
        ("Rogue Trader Dynasties", "rogue-trader-dynasty"),
        ("Inquisition", "the-inquisition"),
        ("Ordo Xenos", "inquisition-xenos"),
    ],
)
@pytest.mark.parametrize("has_empty_row", [False, True])
def test_a_faction_goes_under_the_systems_key(tmp_path, actor, run_macro, name, key, has_empty_row):
    actor["system"]["influence"]["factions"] = {key: {"name": key.replace("-", " ").title()}} if has_empty_row else {}
    (table := Table(tmp_path)).take(actor)
    table.do(f'influence Tamsin "{name}" value=2')
    run_macro(table.macro(), actor, factions={"inquisition-xenos": "Ordo Xenos"})
    assert list(factions_of(actor)) == [key]
    table.take(actor)
    assert table.sheet()["influence"] == {name: 2} and [faction.name for faction in table.state.factions] == [name]


def test_a_systems_key_that_holds_another_faction_is_left_alone(table, actor, run_macro):
    table.do('influence Tamsin "Navis Imperialis" value=2')
    run_macro(table.macro(), actor)
    table.take(actor)
    assert table.sheet()["influence"] == {"Navy": 1, "Navis Imperialis": 2}


def test_a_faction_is_one_under_the_systems_name_and_the_campaigns(tmp_path, actor):
    (table := Table(tmp_path)).do('faction "Navis Imperialis"')
    factions_of(actor)["imperial-fleet"]["name"] = "Imperial Fleet"
    table.take(actor)
    assert table.sheet()["influence"] == {"Navis Imperialis": 1}


def test_an_empty_faction_row_is_not_encountered(tmp_path, actor):
    factions_of(actor)["vigilites"] = {"name": "Vigilites", "sources": [{"value": 0, "reason": ""}], "notes": ""}
    factions_of(actor)["guild"] = {"name": "Guild", "sources": [{"value": 1}, {"value": -1}]}
    (table := Table(tmp_path)).take(actor)
    assert [faction.name for faction in table.state.factions] == ["Navy", "Guild"]


def test_ammunition_and_translated_items_are_found_and_a_blank_is_announced(table, actor, run_macro):
    compendium = [item(8, "ammo", "Bullets", quantity=30), translated(item(9, "weapon", "Fusil laser"), "Lasgun")]
    table.do("item Tamsin Bullets", "item Tamsin Lasgun", "item Tamsin Harpoon-gun")
    dialog, _ = run_macro(table.macro(), actor, compendium=compendium)
    assert "add Harpoon-gun, as a blank weapon" in dialog and dialog.count("blank") == 1
    made = [(new["type"], new["name"], new["system"].get("quantity")) for new in actor["items"][4:]]
    assert made == [("ammo", "Bullets", 30), ("weapon", "Fusil laser", None), ("weapon", "Harpoon-gun", None)]
    assert table.take(actor).summary == "Imported Tamsin."
    table.do("remove item Bullets who=Tamsin")
    run_macro(table.macro(), actor)
    assert "ammo" not in [left["type"] for left in actor["items"]]


def test_a_translated_specialisation_has_the_name_that_the_rules_test(tmp_path, actor, run_macro):
    actor["items"][3] = translated(item(4, "specialisation", "Charme", skill="rapport", advances=3), "Charm")
    (table := Table(tmp_path)).take(actor)
    assert table.sheet()["skills"]["Rapport (Charm)"] == (45, 3)
    table.do('learn Tamsin skill="Rapport (Charm)"')
    run_macro(table.macro(), actor)
    assert [(own["name"], own["system"]["advances"]) for own in actor["items"][3:]] == [("Charme", 4)]


def test_specialisations_copied_from_one_original_keep_their_own_names(actor, in_foundry):
    for number, name in enumerate(["Ogryns", "Grox"], 5):
        actor["items"].append(translated(item(number, "specialisation", name, skill="rapport"), "Animals"))
    assert {"Rapport (Ogryns)", "Rapport (Grox)"} <= in_foundry(actor)["skills"].keys()


def test_a_translated_belonging_is_the_one_that_the_campaign_has_in_english(tmp_path, actor):
    (table := Table(tmp_path)).do("character Tamsin solars=500 xp=5000", "item Tamsin Lasgun", "talent Tamsin Lucky")
    names = [("weapon", "Fusil laser", "Lasgun"), ("talent", "Chanceux", "Lucky"), ("weapon", "Couteau", "Knife")]
    actor["items"][:3] = [translated(item(at, *own, xpCost=0), english) for at, (*own, english) in enumerate(names)]
    table.take(actor)
    assert (table.sheet()["items"], table.sheet()["talents"]) == (["Couteau", "Lasgun"], ["Lucky"])


def test_a_contact_is_not_written_where_it_would_count_as_influence(table, actor, run_macro):
    table.do("contact Tamsin Hale faction=Navy influence=2")
    dialog, writes = run_macro(table.macro(), actor, version="3.2.1")
    assert "By hand: Contacts: add Hale 2" in dialog and writes == []


def test_a_system_without_contacts_removes_none(table, actor):
    actor["_stats"] = {"systemVersion": "3.2.1"}
    del factions_of(actor)["imperial-fleet"]["sources"][1]
    table.take(actor)
    assert table.sheet()["contacts"] == {"Bosun Ko": 1}


@pytest.mark.parametrize(("use_patron", "expected"), [(True, 1), (False, 4)])
@pytest.mark.parametrize("flagged", [{"patron": True}, {}])
def test_the_patrons_figure_is_left_out_only_while_the_sheet_uses_it(table, actor, use_patron, flagged, expected):
    actor["system"]["influence"]["usePatron"] = use_patron
    factions_of(actor)["imperial-fleet"] |= flagged | {"sources": [{"value": 4, "reason": "Patron"}]}
    assert ("from its Patron" in str(table.take(actor).left_out)) == use_patron
    assert table.sheet()["influence"] == {"Navy": expected}


@pytest.mark.parametrize(
    ("key", "price"),
    [("skills.stealth.advances", 100), ("characteristics.ag.advances", 30), ("characteristics.ag.modifier", 0)],
)
def test_an_advance_that_an_effect_adds_is_counted_as_spent(actor, in_foundry, key, price):
    actor["effects"] = [{"changes": [{"key": f"system.{key}", "value": "1"}]}]
    assert in_foundry(actor)["xp"] == 5000 - price


def test_an_advance_on_top_of_an_effects_leaves_the_right_xp(tmp_path, actor, run_macro, in_foundry):
    actor["effects"] = [{"changes": [{"key": "system.skills.stealth.advances", "value": "1"}]}]
    (table := Table(tmp_path)).take(actor)
    table.do("learn Tamsin skill=Stealth")
    run_macro(table.macro(), actor)
    assert in_foundry(actor) == table.sheet()


@pytest.mark.parametrize("copied", [True, False])
def test_it_asks_once_whether_a_hand_over_was_copied(table, actor, run_macro, copied):
    table.do("give Tamsin solars=+70")
    table.hand_over()
    actor["system"]["solars"] += 70 * copied
    assert run_macro(table.macro(), actor, copied=None)[1] == []
    assert "marked as handed over" in run_macro(table.macro(), actor, copied=copied)[0]
    assert "marked as handed over" not in run_macro(table.macro(), actor)[0]
    table.take(actor)
    assert actor["system"]["solars"] == table.sheet()["solars"] == 570


def test_an_npc_has_no_fate_or_xp_to_move(tmp_path, actor, run_macro):
    actor |= {"type": "npc", "system": {key: actor["system"][key] for key in ("characteristics", "skills")}}
    (table := Table(tmp_path)).take(actor)
    table.do("learn Tamsin skill=Stealth cost=0")
    run_macro(table.macro(), actor)
    assert (
        list(actor["system"]) == ["characteristics", "skills"] and actor["system"]["skills"]["stealth"]["advances"] == 2
    )
