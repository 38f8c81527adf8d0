import json

import pytest

from factorum_core.common.merging.three_way import Take
from factorum_core.forms.seats.seat import Seat
from factorum_core.games.maledictum.data import Party
from factorum_core.views import redaction
from tests.saves.foundry.table import Table, item, new_actor


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def purse(solars):
    return f"Name,Solars\nVex,{solars}\n"


@pytest.mark.parametrize(("here", "there", "after"), [(100, 70, 70), (150, 100, 150), (0, 100, 0)])
def test_what_only_one_side_changed_is_kept(table, here, there, after):
    table.take(purse(100))
    table.do(f"character Vex solars={here}")
    table.take(purse(there))
    assert table.sheet()["solars"] == after


@pytest.mark.parametrize(("take", "after"), [(Take.CAMPAIGN, 150), (Take.BOTH, 120), (Take.FILE, 70)])
def test_a_conflict_is_settled_once(table, take, after):
    table.take(purse(100))
    table.do("character Vex solars=150")
    (conflict,) = table.read(purse(70)).conflicts
    assert conflict.question == "Vex, Solars: was 100; now 150 here, 70 in 0.csv"
    table.take(purse(70), answers={conflict.key: take})
    table.take(purse(70))
    assert table.sheet()["solars"] == after


@pytest.mark.parametrize("here", [40, 0])
def test_with_no_record_a_higher_skill_is_taken_and_money_is_asked_about(table, here):
    table.do("character Vex solars=5", f"character Vex solars={here}", "skill Vex Stealth total=30")
    file = f"Name,Solars,Stealth\nVex,70,{45 if here else 30}\n"
    assert [set(each.choices) for each in table.read(file).conflicts] == [{Take.CAMPAIGN, Take.FILE}]
    table.take(file, take=Take.CAMPAIGN)
    assert (table.sheet()["solars"], table.sheet()["skills"]) == (here, {"Stealth": (45 if here else 30, 0)})


def test_two_files_that_disagree_are_a_conflict(table):
    assert [each.question for each in table.read(purse(5), purse(6)).conflicts] == [
        "Vex, Solars: 5 after 0.csv, 6 in 1.csv"
    ]
    assert table.read(new_actor(), new_actor()).conflicts == []


def test_a_missing_column_or_an_empty_cell_changes_nothing(table):
    table.take("Name,Solars,Items,Stealth,Influence (Navy)\nVex,100,Knife,40,2\n")
    before = table.sheet()
    assert "  Vex (no change)" in table.take("Name,Solars,Items\nVex,,\nRoe,1,\n").read
    assert table.sheet() == before


def test_a_spreadsheet_and_an_actor_do_not_undo_each_other(table):
    table.take(new_actor())
    table.take("Name,Fate\nTamsin,5\n", take=Take.FILE)
    table.take(new_actor())
    assert table.sheet()["fate"] == 5


def test_belongings_follow_removals_and_renames_on_either_side(table):
    table.take(actor := new_actor())
    table.do('remove injury "Sprain (left arm)" who=Tamsin', "rename item Laspistol who=Tamsin to=Faithful")
    table.do("rename faction Navy to=Fleet", "rename character Tamsin to=Roe")
    del actor["items"][1]
    actor["system"]["influence"]["factions"]["imperial-fleet"]["sources"].append({"value": 1})
    reading = table.take(actor)
    assert [table.sheet()[key] for key in ("items", "injuries", "influence")] == [["Faithful"], [], {"Fleet": 2}]
    assert reading.summary == "Imported Roe (Influence: Fleet +1 → +2; Items: remove Laspistol)."


def test_an_advance_here_and_a_characteristic_there_both_reach_the_total(table):
    table.take(actor := new_actor())
    table.do("learn Tamsin skill=Stealth")
    actor["system"]["characteristics"]["ag"]["modifier"] = 5
    table.take(actor)
    assert table.sheet()["skills"] == {"Stealth": (45, 2), "Stealth (Hide)": (50, 1), "Rapport": (30, 0)}


def test_equal_xp_spent_on_different_things_is_a_conflict(table):
    table.take(actor := new_actor())
    table.do("learn Tamsin skill=Stealth")
    actor["items"].append(item(5, "talent", "Lucky"))
    (conflict,) = table.read(actor).conflicts
    assert [choice.result[-5:] for choice in conflict.choices.values()] == ["4,900", "4,800", "4,900", "4,900"]


def test_xp_gear_and_talents_are_read(table):
    actor = new_actor()
    actor["system"]["characteristics"]["ag"]["advances"] = 6
    actor["system"]["xp"]["other"]["list"] = [{"xp": -10}]
    actor["items"] += [item(5, "talent", "Drilled", taken=2), item(6, "power", "Knack", discipline="minor")]
    actor["items"] += [item(7, "equipment", "Rope", quantity=0), item(8, "protection", "Flak")]
    assert "0.json: Rope, with a quantity of 0" in table.take(actor).left_out
    assert table.sheet()["xp"] == 5100 - (5 * 30 + 40) - 50 - 50 - 200 - 60 + 10
    assert table.sheet()["talents"] == ["Drilled", "Drilled", "Knack"]
    assert [(it.name, it.flaws) for it in table.who.items] == [
        ("Laspistol", []),
        ("Laspistol", ["Shoddy"]),
        ("Flak", []),
    ]


@pytest.mark.parametrize(("there", "after"), [(150, 150), (110, 110)])
def test_what_was_handed_over_and_copied_is_no_conflict(table, there, after):
    table.take(purse(100))
    table.do("give Vex solars=+50", "item Vex Knife")
    assert table.pending() == {"Solars": ["100 → 150 (+50)"], "Items": ["add Knife"]}
    table.hand_over()
    assert table.pending() == {}
    table.take(purse(there))
    assert (table.sheet()["solars"], table.pending()) == (after, {})


def test_the_record_follows_undo_and_amend(table):
    table.take(purse(100))
    table.do("give Vex solars=+50")
    number = table.editor.history.done[-1].number
    table.hand_over()
    table.do(f"amend {number} solars=+60")
    assert table.pending() == {"Solars": ["150 → 160 (+10)"]}
    table.do("undo", "undo")
    assert table.pending() == {"Solars": ["100 → 150 (+50)"]}
    table.do("undo", "undo")
    assert table.state.imported == {}


def test_a_seat_has_its_own_changes_and_no_record(table):
    table.take("Name,Solars\nVex,100\nRoe,7\n")
    table.do("give party solars=+50")
    section = Seat(table.state, table.who.id).view().more[0]
    assert "100 → 150" in repr(section) and "57" not in repr(section)
    assert redaction.for_players(table.state).imported == redaction.veiled(table.state).imported == {}


def patron(influence):
    system = {"payment": {"grade": "standard", "gradeModifier": 1}}
    system["influence"] = {"factions": {"x": {"name": "Cabal", "sources": [{"value": influence}]}}}
    things = [
        item(1, "boonLiability", "Safe house", category="boon", visible=True, oneUse=True),
        item(2, "boonLiability", "Mole", category="boon"),
        item(3, "boonLiability", "Hunted", category="liability"),
    ]
    return {"name": "Lady Orsk", "type": "patron", "system": system, "items": things}


def test_a_patrons_pay_boons_and_liabilities(table):
    reading = table.take(patron(1))
    lady = Party.of(table.state).patron
    assert (lady.pay, [(it.name, it.once) for it in lady.boons]) == ("good", [("Safe house", True)])
    assert [(it.name, it.hidden) for it in lady.liabilities] == [("Hunted", True)]
    for secret in ("Hunted", "Mole", "Cabal"):
        assert secret in str(reading.secret) and secret not in str([reading.read, reading.left_out, reading.summary])


def test_the_command_line_refuses_a_conflict_and_keeps_its_secret(cli, campaign, tmp_path):
    (folder := tmp_path / "party").mkdir()
    (folder / "portrait.png").write_bytes(b"")

    def run(solars, influence, *options):
        (folder / "party.csv").write_text(purse(solars))
        (folder / "patron.json").write_text(json.dumps(patron(influence)))
        return cli("import", "saga", folder, *options)

    assert "portrait.png, not of a kind" in run(100, 1).stdout
    campaign.script(["give Vex solars=+50", "influence patron Cabal value=+2"])
    before, refused = campaign.read().version, run(70, 3)
    assert (refused.exit_code, campaign.read().version) == (1, before)
    assert "was 100; now 150 here, 70 in party.csv; both changes make 120\n" in refused.stderr
    assert "Cabal" not in refused.output and "Cabal" in run(70, 3, "--gm").stderr
    assert "Solars: 150 → 120" in run(70, 3, "--take", "both").stdout

    cli("export", "saga", "--gm", "-o", tmp_path / "saga.json")
    cli("import", "copy", tmp_path / "saga.json")
    assert cli("export", "copy", "--format", "changes").stdout == "Vex\n  Solars: 70 → 120 (+50)\n"
    assert cli("hand-over", "copy").stdout == "The changes for Vex are handed over.\n"
    assert cli("export", "copy", "--format", "changes").stdout == "Vex\n  Nothing to change.\n"


def test_a_terminal_is_asked(cli, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr("factorum_cli.import_files._can_ask", lambda: True)
    campaign.run("character Vex solars=5")
    (path := tmp_path / "party.csv").write_text(purse(70))
    assert "Solars: 5 → 70" in cli("import", "saga", path, stdin="\nfile\n").stdout


@pytest.mark.parametrize("slip", ["costs = 5", "fumbles = []", 'success = [{effect = "solar"}]'])
def test_a_hint_for_homebrew_keeps_to_the_campaigns_game(cli, tmp_path, slip):
    (path := tmp_path / "own.toml").write_text(f'[rest]\ntitle = "Rest"\n{slip}\n')
    cli("new", "void", "--game", "rogue-trader")
    hint = cli("import", "void", path).stderr.partition("unknown")[2].partition(";")[2]
    assert hint and not any(word in hint for word in ("cost", "fumble", "solars"))


@pytest.mark.parametrize(
    ("take", "names"), [(Take.CAMPAIGN, ("Roe", "Faithful")), (Take.FILE, ("Tamsin Vale", "Old Red"))]
)
def test_two_new_names_for_one_thing_are_a_conflict_that_is_settled_once(table, take, names):
    table.take(actor := new_actor())
    table.do("rename item Laspistol who=Tamsin to=Faithful", "rename character Tamsin to=Roe")
    actor["name"], actor["items"][0]["name"] = "Tamsin Vale", "Old Red"
    assert [each.question for each in table.read(actor).conflicts] == [
        "Roe, Name: was Tamsin; now Roe here, Tamsin Vale in 0.json",
        "Roe, Items, Faithful: was Laspistol; now Faithful here, Old Red in 0.json",
    ]
    table.take(actor, take=take)
    table.take(actor)
    assert (table.who.name, table.who.items[0].name) == names


def test_the_same_new_name_on_both_sides_is_no_conflict(table):
    table.take(actor := new_actor())
    table.do("rename item Laspistol who=Tamsin to=Faithful", "rename character Tamsin to=Roe")
    actor["name"], actor["items"][0]["name"] = "Roe", "Faithful"
    assert table.take(actor).lines == []
