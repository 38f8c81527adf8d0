import csv
import io
import random
import zipfile

import openpyxl
import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.model.errors import Refusal
from factorum_core.model.text import fold
from factorum_saves import imports
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History
from factorum_saves.imports import grids, workbooks
from tests.saves.plain_sheets import Character, Skill, characters

ROWS = [
    ["Name", "Solars", "Fate", "Tech-priest", "Rapport", "Rapport (Charm)", "Stealth", "Stealth advances"],
    ["Ilse Æbelø", "1450", "3", "no", "45", "50", "41", "1"],
    ["Brother Tôm", "20", "1", "yes", "22", "", "", ""],
]
PARTY = [
    Character(
        "Ilse Æbelø",
        solars=1450,
        fate=3,
        skills=[Skill("Rapport", 45), Skill("Rapport (Charm)", 50, 1), Skill("Stealth", 41, 1)],
    ),
    Character("Brother Tôm", solars=20, fate=1, tech_priest=True, skills=[Skill("Rapport", 22)]),
]
TURNED = [list(column) for column in zip(*ROWS, strict=True)]


def as_csv(rows, separator=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


def as_xlsx(sheets, prepare=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    prepare(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_sheet_xml(change, part="sheet1.xml"):
    source, data = zipfile.ZipFile(io.BytesIO(as_xlsx({"Party": ROWS}))), io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as package:
        for name in source.namelist():
            package.writestr(name, change(source.read(name)) if name.endswith(part) else source.read(name))
    return data.getvalue()


def strict(xml):
    for name in (b"spreadsheetml/%smain", b"officeDocument/%srelationships", b"drawingml/%smain"):
        xml = xml.replace(b"schemas.openxmlformats.org/" + name % b"2006/", b"purl.oclc.org/ooxml/" + name % b"")
    return xml.replace(b"<workbook ", b'<workbook conformance="strict" ')


def changed(row, column, text):
    rows = [list(each) for each in ROWS]
    rows[row][column] = text
    return rows


@pytest.fixture
def take(tmp_path):
    """Imports a file, and gives the characters afterwards and the reading."""

    def run(content, *before):
        editor = Editor(History(new_state()), roller=None)
        editor.batch(before)
        (path := tmp_path / "party.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        reading = imports.read([path], editor.history.state)
        editor.batch(reading.lines)
        return characters(editor.history.state), reading

    return run


SAME = {
    "plain": as_csv(ROWS),
    "a column each": as_csv(TURNED),
    "a column each, blank corner": as_csv([["The party"], [], ["", *TURNED[0][1:]], *TURNED[1:]]),
    "a column each, details above": as_csv([["Session", "12", ""], ["Chapter", "3", ""], *TURNED]),
    "title": as_csv([["Acolytes, spring; draft"], [], *ROWS]),
    "empty rows": as_csv([ROWS[0], [], ROWS[1], [""] * 8, ["  "], ROWS[2], []]),
    "capitals": as_csv([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "small letters": as_csv([[cell.lower().replace(" a", "_a") for cell in ROWS[0]], *ROWS[1:]]),
    "semicolons": "sep=;\r\n" + as_csv(changed(1, 1, "1,450"), ";", "\r\n"),
    "thousands points": as_csv(changed(1, 1, "1.450"), ";"),
    "tabs, from Excel": as_csv(ROWS, "\t", "\r\n").encode("utf-16"),
    "Windows-1252": as_csv(ROWS).encode("cp1252"),
    "byte-order mark": as_csv(ROWS, end="\r").encode("utf-8-sig"),
    "askels": as_csv(changed(0, 1, "Askels")),
    "money with its unit": as_csv(changed(0, 1, "Money (solars)")),
    "skill with its characteristic": as_csv(changed(0, 4, "Rapport (Fel)")),
    "specialisation after a colon": as_csv(changed(0, 5, "Rapport: Charm")),
    "percent": as_csv(changed(1, 4, "45%")),
    "dash for nothing": as_csv(changed(2, 5, "—")),
    "headings again": as_csv([*ROWS[:2], ROWS[0], ROWS[2]]),
    "totals and a footnote": as_csv([*ROWS, ["Total", "1470"], [], ["Kept by Ilse"]]),
    "other columns": as_csv(
        [[*row, *more] for row, more in zip(ROWS, [("Wounds", "Home"), (500, "Void"), (0, 7)], strict=True)]
    ),
    "workbook": as_xlsx({"Read me": [["Welcome"]], "Party": [["Title"], [], *ROWS], "Spare": []}),
    "workbook, a column each": as_xlsx({"Party": TURNED}),
    "workbook, a sheet each": as_xlsx({str(n): [[row[0], row[n]] for row in TURNED] for n in (1, 2)}),
    "workbook that claims to be vast": with_sheet_xml(lambda xml: xml.replace(b'"A1:H3"', b'"A1:XFD1048576"')),
    "workbook that claims one cell": with_sheet_xml(lambda xml: xml.replace(b'"A1:H3"', b'"A1"')),
    "Strict Open XML workbook": with_sheet_xml(strict, part=""),
    "formula with its result": with_sheet_xml(lambda xml: xml.replace(b"<v>1450</v>", b"<f>1000+450</f><v>1450</v>")),
    **{text: as_csv(changed(1, 1, text)) for text in ("1,450", "1\xa0450", "1450.0", "1.45E3", "1,450 solars")},
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_keeping_a_roster_gives_the_same_party(take, form):
    assert take(SAME[form])[0] == PARTY


REFUSED = [
    (as_csv(changed(1, 1, "lots")), r"row 2, column B \(Solars\): 'lots' is not a number"),
    (as_csv(zip(*changed(1, 1, "lots"), strict=True)), r"row 2, column B \(Solars\)"),
    (as_csv(changed(1, 1, "1.450")), "thousands or a fraction"),
    (as_csv(changed(1, 2, "2,5")), "not a whole number"),
    (as_csv(changed(1, 1, "2 k")), "not a number"),
    (as_csv(changed(1, 1, "-5")), "from 0 to"),
    (as_csv(changed(2, 4, "+10")), "row 3, column E .* looks like a bonus"),
    (as_csv(changed(2, 4, "#REF!")), "spreadsheet error #REF!"),
    (as_csv(changed(2, 3, "maybe")), "neither yes nor no"),
    (as_csv(changed(2, 7, "2")), "row 3: Brother Tôm has advances in Stealth but no total"),
    (as_csv(changed(2, 0, "")), "row 3 has figures but no name"),
    (as_csv(changed(2, 0, "ILSE ÆBELØ")), "row 2 and row 3 both name"),
    (as_csv(changed(2, 4, "1200")), r"column E \(Rapport\): it must be from 0 to 999"),
    (as_csv(changed(0, 2, "Askels")), "row 2, column C .* disagrees with row 2, column B"),
    (as_csv(changed(0, 2, "Character")), "column A and column C could each hold"),
    (as_csv(row[1:] for row in ROWS), "none of them is Name"),
    (as_csv(ROWS[:1]), "no characters under its headings"),
    ("Name,Solars,Fate\nVex,1,450,\n", "row 2 has 4 cells and row 1 has 3"),
    ('Name,Fate,Notes\nVex,3,"shy\nMira,2,\n', "line 2: a quotation mark"),
    ("Name,Email\nAnn,ann@example.org\n", "row 1 and column A could each be the headings"),
    ("Name,Haggling,Sailing\nVex,40,30\nMira,20,", "row 1 and column A could each be the headings"),
    ("Name,Sterling,Harry\nFalcons,40,20\nDice,30,", "row 1 and column A could each be .* another heading"),
    (with_sheet_xml(lambda xml: xml.replace(b"/2006/", b"/2099/"), part="workbook.xml"), "not an XLSX workbook"),
    ("sku,price\n1,2\n", "factorum template"),
    ("\n", "it is empty"),
    (as_xlsx({"Party": changed(1, 1, "=1000+450")}), "sheet 'Party': row 2, column B .* no saved result"),
    (as_xlsx({"May": ROWS, "June": changed(1, 1, "9")}), "sheet 'June': .* disagrees with sheet 'May', row 2"),
    (as_xlsx({"Party": ROWS})[:900], "damaged"),
    (grids.OLD_EXCEL + bytes(600), "save it as XLSX or CSV"),
    ("Name,Fate\n" + "".join(f"P{n},1\n" for n in range(2_001)), "at most 2,000 characters"),
    ("Name,Fate\n" + "Vex,1\n" * 5_000, "row 5,001 reaches past the limit"),
    (with_sheet_xml(lambda xml: xml + b" " * workbooks.MAX_UNPACKED), "unpacks to more than 30 MB"),
    (with_sheet_xml(lambda xml: xml.replace(b"</row>", b"<c/>" * 300_000 + b"</row>")), "filled or formatted cells"),
    (with_sheet_xml(lambda xml: xml.replace(b'r="H2"', b'r="XFD2"')), "row 2 reaches past the limit"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_an_ambiguous_foreign_or_oversized_file_is_refused_with_its_place(take, content, message):
    with pytest.raises(Refusal, match=f"^party.csv: .*{message}"):
        take(content)


def test_a_percentage_cell_is_read_as_it_is_shown_and_a_hidden_sheet_is_not_read(take):
    def prepare(book):
        book["Party"]["E2"].value, book["Party"]["E2"].number_format = 0.45, "0%"
        book["Villains"].sheet_state = "hidden"

    party, reading = take(as_xlsx({"Party": ROWS, "Villains": [["Name", "Fate"], ["The Traitor", 1]]}, prepare))
    assert party == PARTY
    assert reading.left_out == ["party.csv: sheet 2: hidden in the workbook"]


def test_whatever_is_left_out_or_taken_on_trust_is_listed(take):
    (who,), reading = take("Name,Fate,Age,Home,Falconry\nMax,2,500,Void,35\nTotal,2,500,,\n")
    assert who == Character("Max", fate=2, skills=[Skill("Falconry", 35)])
    assert "  Taken as skills of your own: Falconry" in reading.read
    assert [line.split(": ")[1] for line in reading.left_out] == [
        "row 3 ('Total')",
        "column C ('Age')",
        "column D ('Home')",
    ]


def test_status_influence_and_lists(take):
    (who,), _ = take(
        "Name,Status,Influence (Navy),Guild influence,Gear,Injuries\n"
        'Vex,Away,-1,+2,"Knife, Knife; Gun (old, loud)",Limp'
    )
    assert (who.status, who.influence, who.injuries) == ("absent", {"Navy": -1, "Guild": 2}, ["Limp"])
    assert [item.name for item in who.items] == ["Knife", "Knife", "Gun (old, loud)"]


def test_an_empty_cell_or_a_missing_column_changes_nothing(take):
    before = [
        "rule currency=marks",
        "character Vex fate=3 tech_priest=yes",
        "skill Vex Tech total=30 advances=2",
    ]
    (who,), reading = take("name,marks,fate,tech\nVEX,70,,35\n", *before)
    assert who == Character("Vex", solars=70, fate=3, tech_priest=True, skills=[Skill("Tech", 35, 2)])
    assert reading.read[1:] == ["  Vex (updated)", "    Marks: 0 → 70", "    Skills: Tech 30 → 35"]


def test_a_cell_that_could_be_a_heading_does_not_turn_the_table(take):
    for text in ("Name,Tech-priest\nVex,no", "Name,Gear\nVex,Armour", "Name,Vex\nTech-priest,no"):
        assert [who.name for who in take(text)[0]] == ["Vex"]


def test_a_name_stays_a_name(take):
    names = ['O\'Neil "Lucky"', "solars=5", "a\\b; undo", "藏呵冬坤", "-x"]
    party, _ = take(as_csv([["Name", "Fate"], *([name, 1] for name in names)]))
    assert [who.name for who in party] == names


def test_entering_a_newcomers_figures_compares_no_more_names_in_a_large_party():
    def compared(size):
        editor = Editor(History(new_state()), roller=None)
        editor.batch([*(f"character P{n}" for n in range(size)), "character Vex"])
        fold.cache_clear()
        editor.batch(["character Vex solars=5", "skill Vex Stealth total=40", "item Vex Knife"])
        return fold.cache_info().hits + fold.cache_info().misses

    assert compared(200) <= compared(2)


def test_five_hundred_rows(take):
    party, reading = take(as_xlsx({"All": [ROWS[0], *([f"P{n}", *ROWS[1][1:]] for n in range(500))]}))
    assert [who.skills for who in party] == [PARTY[0].skills] * 500
    assert reading.summary == "Imported 500 characters."


def test_a_mangled_file_is_read_or_refused_and_never_crashes(take):
    dice, outcomes = random.Random(5), set()
    for _ in range(300):
        text = list(dice.choice([as_csv(ROWS), as_csv(TURNED, ";")]))
        for _ in range(dice.randint(1, 6)):
            text[dice.randrange(len(text))] = dice.choice(
                ['"', ",", ";", "\n", "\r", "\0", "(", ")", "%", "-", "9", ""]
            )
        try:
            outcomes.add(bool(take("".join(text))[0]))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


NOT_CHARACTERS = {
    "headed Notes": "Field,Value,Notes\nName,Ilse,Free Text\nFate,3,",
    "headed GM comments, with a figure": "Field,Value,GM comments\nName,Ilse,Ask Ann\nFate,3,2",
    "any heading beside Value": "Field,Value,Origin\nName,Ilse,Birth Record\nFate,3,",
    "only words": "Name,Ilse,Anything\nFate,3,At most five\nSolars,9,In hand",
    "named for notes": "Name,Ilse,Rule Notes\nFate,3,spent one",
    **{
        caption: f"Name,Fate\n{caption},\nIlse,3"
        for caption in ("Player Characters", "BRIDGE", "-- Bridge --", "(Spare)", "Updated after Hive Tarsus")
    },
    "a footnote under skills of one's own": "Name,Haggling,Age\nIlse,40,30\n\nDraft",
}


@pytest.mark.parametrize("form", NOT_CHARACTERS)
def test_notes_and_captions_are_not_characters(take, form):
    party, reading = take(NOT_CHARACTERS[form])
    assert [who.name for who in party] == ["Ilse"]
    assert "it is not a character" in str(reading.left_out)


@pytest.mark.parametrize("name", ["Mira", "Anna von Drey", "Иван Орлов", "Servo-skull IX"])
def test_a_name_with_no_figures_yet_is_a_character(take, name):
    assert [who.name for who in take(f"Name,Fate\nIlse,3\n{name},")[0]] == ["Ilse", name]


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("Name,Haggling,Wounds\nVex,40,12\nMira,20,\nTotal,60,", ()),
        ("Name,Vex,Mira\nHaggling,40,20\nAge,30,", ()),
        ("Name,Vex,Mira\nHaggling,40,20", ("character Vex", "skill Vex Haggling total=5")),
    ],
)
def test_a_roster_with_only_skills_of_ones_own(take, text, before):
    party, _ = take(text, *before)
    assert {who.name: who.skills[0] for who in party} == {"Vex": Skill("Haggling", 40), "Mira": Skill("Haggling", 20)}


@pytest.mark.parametrize(
    "content",
    ["Name,Solars\nVex,12.5", "Name;Solars\nVex;12,75", as_xlsx({"A": [["Name", "Solars"], ["Vex", 12.345]]})],
    ids=["point", "comma", "workbook"],
)
def test_a_fraction_of_money_is_rounded_down_with_a_note(take, content):
    (who,), reading = take(content)
    assert who.solars == 12 and "Rounded Vex's money down" in str(reading.read)


@pytest.mark.parametrize("pasted", ["Las\x02cutter", "Las_x0002_cutter"], ids=["text", "workbook"])
def test_pasted_names_are_cleaned_with_a_note(take, pasted):
    rows = [["Name", "Gear", f"Ranged ({pasted})"], ["Vex\u200b", pasted, "40"]]
    (who,), reading = take(as_xlsx({"A": rows}) if "_" in pasted else as_csv(rows))
    assert (who.name, who.items[0].name, who.skills[0].name) == ("Vex", "Las-cutter", "Ranged (Las-cutter)")
    assert str(reading.read).count("Cleaned") == 3


def test_an_item_that_the_campaign_knows_is_not_split_at_its_comma(tmp_path):
    editor = Editor(History(new_state()), roller=None)
    editor.batch(["character Vex", "item Vex 'Armour, Flak'"])
    (path := tmp_path / "party.csv").write_text('Name,Items\nVex,"Rope, armour, flak; Knife"\n')
    editor.batch(imports.read([path], editor.history.state).lines)
    assert [item.name for item in editor.history.state.characters[0].items] == ["Armour, Flak", "Rope", "Knife"]
