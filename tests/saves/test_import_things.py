import json

import openpyxl
import pytest

from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.model.errors import Refusal
from factorum_core.views.document import document
from factorum_saves.imports import template

DYNASTY = {
    "Dynasty": [["Profit Factor", "Achievement points"], [42, 150]],
    "Explorers": [["Name", "Command"], ["Ilse", 55]],
    "Assets": [["Name", "Kind", "Quality", "Stores (days)", "In port"], ["Orsolo", "Ship", "Good", 120, "yes"]],
    "Holdings": [["Name", "Profit Factor", "Place"], ["Svard mines", 4, "Svard"], ["Toll gate", 2], ["Total", 6]],
    "Debts": [["Name", "Creditor", "Profit Factor", "Days", "Who"], ["Refit", "House Voll", 2, 90, "Ilse"]],
    "Misfortunes": [["Name", "Limit", "Loss", "Hidden"], ["Tithe audit", 6, 3], ["Zealot cell", 7, 1, "yes"]],
    "Endeavours": [
        ["Name", "Size", "Points earned", "Hidden"],
        ["Cold Trade", "greater", 300],
        ["Zealot hunt", None, None, "yes"],
    ],
}


@pytest.fixture
def bring(cli, campaign, tmp_path):
    def run(name, contents, *options):
        if isinstance(contents, str):
            (tmp_path / name).write_text(contents, encoding="utf-8")
        else:
            book = openpyxl.Workbook()
            for title, rows in contents.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(tmp_path / name)
        return cli("import", "saga", tmp_path / name, *options)

    return run


def state(campaign):
    return campaign.read().state


def dynasty(campaign):
    found = Dynasty.of(state(campaign))
    assert sum(line.amount for line in found.sources) == found.profit
    return found


def holdings(campaign):
    return {holding.name: holding.profit for holding in dynasty(campaign).holdings}


def prices(campaign):
    return [tuple(entry.values()) for entry in document(state(campaign), (), secrets=False)["catalogue"]]


def test_a_dynasty_comes_from_one_workbook_with_nothing_counted_twice(bring, campaign):
    before = state(campaign)
    assert "Profit Factor will stand at 42" in bring("d.xlsx", DYNASTY).stdout
    now, house = state(campaign), dynasty(campaign)
    assert (house.profit, house.profit_trail, house.achievement) == (42, [42], 150)
    lines = {line.about.name: line.amount for line in house.sources}
    assert lines == {"Svard mines": 4, "Toll gate": 2, "Tithe audit": -3, "entered by hand": 39}
    assert [(it.kind, it.quality, it.stores, it.port) for it in house.assets] == [("ship", "good", 120, True)]
    assert [(it.needed, it.awarded, it.hidden) for it in house.ventures] == [(1200, 300, False), (900, 0, True)]
    assert [(it.creditor, it.owed, it.day, it.debtor.name) for it in now.debts] == [
        ("House Voll", {"profit": 2}, 90, "Ilse")
    ]
    assert [(it.loss, it.limit, it.hidden) for it in now.misfortunes] == [(3, 6, False), (1, 7, True)]
    assert [who.name for who in now.characters] == ["Ilse"]
    campaign.run("undo")
    assert state(campaign) == before


def test_a_total_that_changed_with_its_holdings_moves_once(bring, campaign):
    bring("d.xlsx", DYNASTY)
    changed = {"Dynasty": [["Profit Factor", 47]], "Holdings": [["Name", "PF"], ["Svard mines", 6], ["Docks", 3]]}
    assert "Kept, though no longer listed: Toll gate" in bring("d.xlsx", DYNASTY | changed).stdout
    assert (dynasty(campaign).profit_trail, holdings(campaign)) == (
        [42, 47],
        {"Svard mines": 6, "Toll gate": 2, "Docks": 3},
    )


def test_the_same_workbook_again_undoes_no_play(bring, campaign):
    bring("d.xlsx", DYNASTY)
    campaign.script(
        [
            'rename holding "Svard mines" to=Svard',
            'remove holding "Toll gate"',
            "advance days=40",
            "debt Refit paid=yes",
            'misfortune "Zealot cell" hidden=no',
            'conclude "Cold Trade" waive=yes',
        ]
    )
    before = document(state(campaign), (), secrets=True)
    assert bring("d.xlsx", DYNASTY).exit_code == 0
    assert document(state(campaign), (), secrets=True) == before


def test_players_are_told_the_same_whatever_the_secrets(bring, campaign, cli):
    def told(workbook):
        said = bring("d.xlsx", workbook).stdout, cli("show", "saga", "--json").stdout, cli("export", "saga").stdout
        campaign.run("undo")
        return said[0], json.loads(said[1]), said[2]

    others = {key: DYNASTY[key][:2] for key in ("Misfortunes", "Endeavours")}
    with_secrets, without = told(DYNASTY), told(DYNASTY | others)
    assert "Zealot" not in str(with_secrets) and with_secrets == without
    assert "Zealot cell (new): Limit 7" in bring("d.xlsx", DYNASTY, "--gm").stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Name,Limit,Hidden\nZealots,6,yes"),
        ("a.csv", "MISFORTUNE;limit;Secret?\n;;\nZealots;6;x"),
        ("Our secret misfortunes.csv", "Name,Limit\nZealots,6"),
        ("a.csv", "Secret clocks\n\nName,Loss,Limit,Notes\nZealots,,6,In the bilges"),
        ("a.csv", "Name,Zealots\nLimit,6\nHidden,hidden"),
    ],
)
def test_secret_misfortunes_are_read_as_such_and_no_die_is_rolled(bring, campaign, name, text):
    result = bring(name, text)
    assert result.exit_code == 0 and "Zealots" not in result.output
    now = state(campaign)
    assert [(it.name, it.loss, it.limit, it.hidden) for it in now.misfortunes] == [("Zealots", 0, 6, True)]
    assert not now.characters and all(entry.secret for entry in campaign.read().history.done[-1].entries)


@pytest.mark.parametrize(
    "text",
    [
        "Name\nZealots",
        "Name,Notes\nZealots,x",
        "Name,Hidden\nZealots,yes",
        "Name,Profit\nZealots,2",
        "Name,Command,Secret\nZealots,40,yes",
        "Name,Severity\nZealots,3",
    ],
)
def test_headings_that_could_mean_two_things_are_asked_about(bring, campaign, text):
    result = bring("a.csv", text)
    assert result.exit_code == 1 and "What does a.csv list?" in result.stderr and "--as" in result.stderr
    assert "Zealots" not in result.output and not state(campaign).characters
    assert bring("a.csv", text, "--as", "Endeavours").exit_code == 0
    assert [venture.name for venture in dynasty(campaign).ventures] == ["Zealots"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("holdings.csv", "Name,Profit\nA,1\nB,lots", "row 3, column B (Profit): 'lots' is not a number"),
        ("holdings.csv", "Name,Profit\nA,1\na,2", "row 2 and row 3 have the same name"),
        ("holdings.csv", "Name,Profit\nA,1\n,2", "row 3, column A (Name): the row has no name"),
        ("Secret debts.csv", "Name,Creditor\nZealots,Voll", "titled as secret, but players see all of the debts"),
        ("holdings.csv", "Name,PF,Profit\nA,1,1", "column C repeats"),
        ("assets.csv", "Name,Hull,Quality\nA,,good\nB,30,poor", "row 3, column B (Hull): only a ship has hull"),
        ("debts.csv", "Name,Who,Creditor\nA,Nobody,Voll", "row 2, column B (Who): unknown character"),
        ("a.csv", "Item,Price,Availability\nRope,,rare\nLamp,5,", "row 2, column B (Price): price is missing"),
        ("a.csv", "Name,Limit,Loss\nZealots,Zealots,1", "row 2, column B (Limit): it must be a whole number"),
        ("a.csv", "Name,Loss,Limit\nZealots,88,77", "row 2, column B (Loss): loss must be from … to the limit of …"),
        ("a.csv", "Name,Limit,Loss,Players know\nZealots,6,1,no", "column D seems to say which are secret"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(bring, campaign, name, text, cause):
    before, result = state(campaign), bring(name, text)
    assert result.exit_code == 1 and cause in result.stderr and "Zealots" not in result.stderr
    assert state(campaign) == before


def test_a_table_of_another_game_is_refused(bring, campaign):
    campaign.run("campaign games=maledictum")
    assert "belongs to Rogue Trader" in bring("holdings.csv", "Name,Profit\nA,1").stderr


def test_only_what_changed_in_the_file_applies_and_both_sides_are_a_conflict(bring, campaign):
    bring("holdings.csv", "Name,Profit,Place\nMines,4,Svard\nGate,1,")
    campaign.script(["holding Mines profit=5", "rename holding Gate to=Toll"])
    bring("holdings.csv", "Name,Profit,Place\nMines,4,Vaporius\nGate,2,")
    assert (holdings(campaign), dynasty(campaign).holdings[0].place) == ({"Mines": 5, "Toll": 2}, "Vaporius")
    both = "Name,Profit\nMines,7\nToll,3"
    assert "Holdings, Profit Factor, Mines: was 4; now 5 here, 7 in holdings.csv" in bring("holdings.csv", both).stderr
    bring("holdings.csv", both, "--take", "campaign")
    assert bring("holdings.csv", both).exit_code == 0
    assert (holdings(campaign), dynasty(campaign).profit) == ({"Mines": 5, "Toll": 3}, 8)


def test_a_cell_that_is_filled_in_later_replaces_its_default(bring, campaign):
    bring("a.csv", "Name,Size,Points needed,Hidden\nTrade,,1000,yes\nRelic,,,")
    assert bring("a.csv", "Name,Size,Points needed,Hidden\nTrade,grand,1000,no\nRelic,,950,no").exit_code == 0
    found = {it.name: (it.size, it.needed, it.hidden) for it in dynasty(campaign).ventures}
    assert found == {"Trade": ("grand", 1000, False), "Relic": ("lesser", 950, False)}


def test_a_due_day_that_draws_near_is_no_change_and_a_paid_debt_stays_out(bring, campaign):
    bring("debts.csv", "Name,Due,Paid\nLoan,30 days,\nOld,,yes")
    campaign.run("advance days=10")
    assert bring("debts.csv", "Name,Due,Paid\nLoan,60,\nOld,,yes").exit_code == 0
    assert [(debt.name, debt.day) for debt in state(campaign).debts] == [("Loan", 70)]
    bring("debts.csv", "Name,Due,Paid\nLoan,60,yes")
    assert not state(campaign).debts


def test_a_secret_conflict_is_veiled_and_a_finished_misfortune_is_overruled(bring, campaign):
    bring("a.csv", "Name,Limit,Loss,Hidden\nZealots,4,1,yes")
    campaign.run("misfortune Zealots loss=4")
    result = bring("a.csv", "Name,Limit,Loss,Hidden\nZealots,4,2,yes")
    assert "Misfortunes: a secret figure is in doubt" in result.stderr and "Zealots" not in result.stderr
    bring("a.csv", "Name,Limit,Loss,Hidden\nZealots,4,2,yes", "--take", "file")
    assert [(it.loss, it.state) for it in state(campaign).misfortunes] == [(2, "spiralling")]


def test_the_record_survives_undo_redo_and_amend(bring, campaign):
    number = campaign.run("holding Mynes profit=4").entries[0].number
    bring("holdings.csv", "Name,Profit,Place\nMynes,4,Svard\nGate,1,")
    campaign.script(["undo", "redo", f"amend {number} name=Mines"])
    assert bring("holdings.csv", "Name,Profit,Place\nMynes,6,Svard\nGate,1,").exit_code == 0
    assert (holdings(campaign), dynasty(campaign).holdings[0].place) == ({"Mines": 6, "Gate": 1}, "Svard")


CORRECTED = {
    "Dynasty": ("Profit Factor\n{}", 40, "give dynasty profit=+2", 38, "profit=+5", 41),
    "Assets": ("Name,Kind,Stores\nOrsolo,ship,{}", 100, "asset Orsolo stores=90", 120, "stores=50", 80),
    "Misfortunes": ("Name,Limit,Loss\nAudit,9,{}", 1, "misfortune Audit loss=2", 4, "loss=3", 5),
    "Debts": ("Name,Creditor,PF\nLoan,Voll,{}", 2, "debt Loan profit=3", 6, "profit=1", 4),
    "Endeavours": ("Name,Size,Points earned\nTrade,lesser,{}", 0, "award Trade points=+100", 150, "points=+300", 350),
}


def imported_figure(campaign, table):
    now, house = state(campaign), dynasty(campaign)
    figures = [it.stores for it in house.assets] + [it.loss for it in now.misfortunes]
    figures += [it.owed["profit"] for it in now.debts] + [it.awarded for it in house.ventures]
    return house.profit if table == "Dynasty" else figures[0]


@pytest.mark.parametrize("table", CORRECTED)
def test_a_correction_is_carried_through_a_later_import(bring, campaign, table):
    rows, first, played, second, correction, right = CORRECTED[table]
    assert bring(f"{table}.csv", rows.format(first)).exit_code == 0
    number = campaign.run(played).entries[0].number
    assert bring(f"{table}.csv", rows.format(second), "--take", "file").exit_code == 0
    campaign.run(f"amend {number} {correction}")
    assert imported_figure(campaign, table) == right
    assert bring(f"{table}.csv", rows.format(second)).exit_code == 0 and imported_figure(campaign, table) == right
    campaign.run(f"amend {number} {played.split()[-1]}")
    assert imported_figure(campaign, table) == second


def test_an_import_that_restated_a_reward_does_not_hide_its_correction(bring, campaign):
    number = campaign.run("venture Trade size=lesser profit=2").entries[0].number
    bring("Endeavours.csv", "Name,Profit Factor,Points earned\nTrade,2,50", "--take", "file")
    campaign.run(f"amend {number} profit=1")
    assert [(it.profit, it.awarded) for it in dynasty(campaign).ventures] == [(1, 50)]


def test_a_correction_that_leaves_an_import_too_little_to_take_is_refused(bring, campaign):
    number = campaign.run("dynasty profit=40").entries[0].number
    bring("Dynasty.csv", "Profit Factor\n30", "--take", "file")
    with pytest.raises(Refusal, match="an import changed the Dynasty"):
        campaign.run(f"amend {number} profit=5")
    assert dynasty(campaign).profit == 30


def item(name, cost, availability=""):
    return {"name": name, "type": "weapon", "system": {"cost": cost, "availability": availability}}


def actor(sort, *items):
    system = {"characteristics": {"ws": {"starting": 30}}}
    return json.dumps({"name": sort, "type": sort, "system": system, "items": items})


def test_the_catalogue_learns_from_players_items_and_only_its_spreadsheet_changes_a_price(bring, campaign):
    bring("npc.json", actor("npc", item("Xenos blade", 9000)))
    said = bring("pc.json", actor("character", item("Lasgun", 300, "scarce"), item("Heirloom", 0))).stdout
    assert "players will see these prices" in said and "Lasgun (new): Price 300, Availability scarce" in said
    bring("lasgun.json", json.dumps(item("Lasgun", 1)))
    bring("knife.json", json.dumps(item("Knife", 50)))
    assert prices(campaign) == [("Lasgun", 300, "scarce"), ("Knife", 50, "common")]
    bring("a.csv", 'Item,Cost,Weight\nWEAPONS,,\nlasgun,"1,200 solars",3')
    campaign.run("catalogue Knife remove=yes")
    bring("knife.json", json.dumps(item("Knife", 50)))
    assert prices(campaign) == [("Lasgun", 1200, "scarce")]


@pytest.mark.parametrize("kind", ["catalogue", "dynasty", "assets", "holdings", "debts", "misfortunes", "endeavours"])
def test_each_blank_table_is_known_by_its_headings_alone(cli, bring, kind):
    headings = cli("template", kind).stdout.strip().split(",")
    figures = {"Name": "A", "Price": "5", "Limit": "5", "Profit Factor": "5"}
    rows = [headings, [figures.get(heading, "") for heading in headings]]
    result = bring("a.csv", "\n".join(map(",".join, rows)))
    assert f"\n  {kind.title()}" in result.stdout and "Left out" not in result.stdout


def test_the_blank_workbook_can_be_filled_in(cli, campaign, tmp_path):
    path = tmp_path / "blank.xlsx"
    cli("template", path)
    assert "cannot be written" in cli("template", path).stderr
    assert cli("import", "saga", path).exit_code == 1
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Dynasty", "Explorers", "Assets", "Holdings", "Endeavours", "Debts", "Misfortunes"]
    book["Dynasty"].append([40])
    book["Holdings"].append(["Mines", 4])
    book["Misfortunes"].append(["Audit", 6])
    assert book["Holdings"].cell(template.HEADER_ROW, 2).value == "Profit Factor"
    book.save(path)
    assert "Left out" not in cli("import", "saga", path).stdout
    assert (dynasty(campaign).profit, holdings(campaign)) == (40, {"Mines": 4})
    assert [(it.name, it.hidden) for it in state(campaign).misfortunes] == [("Audit", False)]


def test_a_length_of_time_can_have_any_unit(campaign, bring):
    bring("assets.csv", "Name,Kind,Stores\nA,ship,6 months\nB,ship,3 Weeks\nC,ship,40\nD,ship,-5 days")
    assert [asset.stores for asset in dynasty(campaign).assets] == [180, 21, 40, -5]


def test_stores_that_changed_on_both_sides_are_not_taken_for_a_sheet_s(campaign, bring):
    bring("assets.csv", "Name,Kind,Stores\nA,ship,180")
    campaign.run("advance days=55")
    later = "Name,Kind,Stores\nA,ship,150"
    assert "was 180; now 125 here, 150 in assets.csv; both changes make 95" in bring("assets.csv", later).stderr
    assert "copied" not in bring("assets.csv", later).stderr
    bring("assets.csv", later, "--take", "both")
    assert dynasty(campaign).assets[0].stores == 95


@pytest.mark.parametrize(
    ("file", "rows", "shows"),
    [
        ("endeavours.csv", "Name,Size,Hidden\nPearl,grand,yes", "venture Pearl hidden=no"),
        ("misfortunes.csv", "Name,Limit,Hidden\nPearl,6,yes", "misfortune Pearl hidden=no"),
    ],
)
def test_a_hidden_row_that_was_shown_since_is_no_conflict(campaign, bring, file, rows, shows):
    bring(file, rows)
    campaign.run(shows)
    before = state(campaign)
    assert bring(file, rows).exit_code == 0
    assert (dynasty(campaign), state(campaign).misfortunes) == (Dynasty.of(before), before.misfortunes)


def test_a_line_of_punctuation_is_no_thing(campaign, bring):
    bring("holdings.csv", "```csv\nName,Profit Factor\nMines,4\n```")
    assert holdings(campaign) == {"Mines": 4}


AS_A_GM_KEPT_IT = {
    "Ledger": [["House Voll"], [], ["Session", 61], ["Profit Factor", 47], ["Starting PF", 35]],
    "Fleet": [["Ship", "Class", "Hull Integrity", "Crew Pop"], ["Orsolo", "Frigate", "52/60", 94]],
    "Colonies": [["Colony", "Size", "Piety", "PF"], ["Svard", 4, 2, 4]],
    "Debts": [
        ["Owed to", "What", "Amount", "Due", "Paid?"],
        ["The guild", "Refit", "3 PF", "3.500.815.M41", "no"],
        ["The Navy", "Fees", "1 PF", None, "yes"],
    ],
    "Misfortunes": [["Misfortune", "PF lost", "Limit"], ["Audit", 2, 6]],
    "Endeavours": [
        ["Endeavour", "AP so far", "AP needed", "PF reward", "Status"],
        ["Salt", 650, 1200, 3, "ongoing"],
        ["Grain", 900, 900, 2, "Done"],
    ],
}


def test_a_workbook_in_a_gms_own_words_gives_the_right_figures(bring, campaign):
    campaign.script(["campaign games=rogue-trader date=815.M41"])
    said = " ".join(bring("own.xlsx", AS_A_GM_KEPT_IT).stdout.split())
    now, house = state(campaign), dynasty(campaign)
    assert (house.profit, holdings(campaign), now.misfortunes[0].loss) == (47, {"Svard": 4}, 2)
    assert [(ship.kind, ship.hull, ship.crew) for ship in house.assets] == [("ship", 52, 94)]
    assert [(debt.name, debt.owed, debt.day) for debt in now.debts] == [("Refit", {"profit": 3}, 183)]
    assert [(it.name, it.awarded, it.needed, it.profit) for it in house.ventures] == [("Salt", 650, 1200, 3)]
    assert "column B ('Class'): the headings that Factorum reads here are Name, Kind" in said


def test_a_debt_that_was_never_entered_is_no_conflict_when_its_row_changes(bring, campaign):
    bring("debts.csv", "Name,Profit Factor,Paid\nFees,1,yes\n")
    assert bring("debts.csv", "Name,Profit Factor,Paid\nFees,2,no\n").exit_code == 0
    assert [debt.owed for debt in state(campaign).debts] == [{"profit": 2}]


def test_a_missing_column_is_named(bring):
    assert "add a column headed Limit" in " ".join(bring("misfortunes.csv", "Name,Loss\nAudit,2\n").stderr.split())
