import openpyxl
import pytest

from factorum_saves.imports import hidden

ROWS = [
    ["Name", "Fate", "Treachery", "Poisoning", "Stealth"],
    ["Vex", 3, 71, 72, 40],
    ["Traitor", 1, 73, 74, 75],
    ["Spy", 1, 76, 77, 78],
    ["Mira"],
]


def setting(**attributes):
    def hide(dimensions, first, last):
        for key in (first, last):
            for name, value in attributes.items():
                setattr(dimensions[key], name, value)

    return hide


def filtered(dimensions, first, last):
    dimensions.worksheet.auto_filter.ref = "A1:E5"
    dimensions.worksheet.auto_filter.add_filter_column(0, ["Vex", "Mira"])
    setting(hidden=True)(dimensions, first, last)


def no_size(dimensions, first, last):
    setting(**{"height" if first == 3 else "width": 0.01})(dimensions, first, last)


def collapsed(dimensions, first, last):
    setting(outlineLevel=1)(dimensions, first, last)
    dimensions[5 if first == 3 else "E"].collapsed = True


def grouped(dimensions, first, last):
    dimensions.group(first, last, hidden=True)


@pytest.fixture
def take(campaign, cli, tmp_path):
    def run(prepare):
        book = openpyxl.Workbook()
        for row in ROWS:
            book.active.append(row)
        prepare(book.active)
        book.save(tmp_path / "party.xlsx")
        return cli("import", "saga", tmp_path / "party.xlsx")

    return run


@pytest.mark.parametrize("hide", [setting(hidden=True), filtered, no_size, collapsed, grouped])
def test_hidden_rows_and_columns_are_left_out_by_place_alone(take, cli, hide):
    def prepare(sheet):
        hide(sheet.row_dimensions, 3, 4)
        hide(sheet.column_dimensions, "C", "D")

    preview = take(prepare).stdout
    assert "Imported Vex and Mira." in preview and "Skills: Stealth 40\n" in preview
    assert "rows 3 and 4: hidden" in preview and "columns C and D: hidden" in preview
    everything = preview + cli("show", "saga", "--json", "--gm").stdout
    assert "Stealth" in everything.removeprefix(preview)
    assert not any(secret in everything for secret in ("Traitor", "Spy", "Treachery", "Poisoning"))


def test_an_open_group_is_read(take):
    assert "Imported Vex, Traitor, Spy and Mira." in take(lambda sheet: sheet.row_dimensions.group(3, 4)).stdout


@pytest.mark.parametrize("format", [";;;", ";;", ";", '"";""', "[Red];-0;0", '" ";;', "_);;", ";;;**", '[>70]"";0'])
def test_a_number_formatted_to_show_nothing_is_left_out(take, format):
    preview = take(lambda sheet: setattr(sheet["C2"], "number_format", format)).stdout
    assert "cell C2: hidden" in preview and "71" not in preview


@pytest.mark.parametrize(
    ("value", "format", "masked"),
    [
        ("Traitor", ";;;", True),
        ("Traitor", "0;0;0;", True),
        ("Vex", ";;", False),
        ("Vex", ";;;@", False),
        (-2, "0;;0", True),
        (2, "0;;", False),
        (0, "0;-0;;@", False),
        (0, ";;", True),
        (5, '[=0]"";General', False),
        (5, '";"0', False),
        (5, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"_);_(@_)', False),
    ],
)
def test_a_format_hides_only_the_values_whose_section_is_blank(value, format, masked):
    assert hidden.is_masked(value, format) is masked


def test_hidden_names_are_given_as_the_cause_of_a_refusal(take):
    result = take(lambda sheet: sheet.column_dimensions.group("A", hidden=True))
    assert result.exit_code == 1 and "hidden is not read: sheet 'Sheet', column A" in result.stderr
