"""Blank spreadsheets: the headings of one table, or a workbook with a sheet for each."""

import io
from collections.abc import Sequence

from factorum_core.engine.rulebook import GAMES, Rulebook, rulebook_of
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Choice, Flag
from factorum_core.model.text import capital, listing
from factorum_saves.imports import columns, sheet_kinds, thing_headings

WIDTH, HINT_HEIGHT, ROWS = 20, 90, 200
MOST_NAMED = 4  # of the choices in a hint; a cell offers them all
HEADER_ROW = 3  # under a line of guidance, and a hint for each column
ANY_SHEET = "Fill in a row for each, under the headings. Leave empty what you do not need."
SINGLE_ROW = "Fill in one row with today's figures. They already count whatever the other sheets list."


def _roster(book: Rulebook) -> list[str]:
    return ["Name", *dict.fromkeys(heading for game in book.games for heading in game.roster.template)]


def headings(games: Sequence[str], kind: str = sheet_kinds.CHARACTERS) -> list[str]:
    """The headings of one kind of table. With no games, those of the first game that has it."""
    kind = sheet_kinds.kind_named(kind, thing_headings.of_rulebook(rulebook_of(*GAMES)))
    for book in [rulebook_of(*games)] if games else map(rulebook_of, GAMES):
        if kind == sheet_kinds.CHARACTERS:
            return _roster(book)
        if found := thing_headings.of_rulebook(book).get(kind):
            return list(found.blank())
    raise Refusal(f"{listing(game.title for game in book.games)} has no table of {kind}")


def _choices(field: AnyField | None) -> tuple[str, ...]:
    return ("yes", "no") if isinstance(field, Flag) else field.among if isinstance(field, Choice) else ()


def _hint(book: Rulebook, field: AnyField) -> str:
    hint = ("yes if " if isinstance(field, Flag) else "") + book.worded(field.full_help)
    hint += f": {listing(field.among, 'or')}" if isinstance(field, Choice) and len(field.among) <= MOST_NAMED else ""
    return capital(hint + (" (needed)" if field.insist and field.ask and not field.left_out else ""))


def workbook(games: Sequence[str]) -> bytes:
    """A workbook to fill in, in which each column says what it takes."""
    from openpyxl import Workbook  # slow to load
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    book, file, blank = rulebook_of(*games), io.BytesIO(), Workbook()
    name = columns.NAME.but(help=f"the {book.lead.character}; a skill's column takes its total, and you can add more")
    sheets = [
        (
            capital(f"{book.lead.character}s"),
            ANY_SHEET,
            dict[str, AnyField | None].fromkeys(_roster(book)) | {"Name": name},
        )
    ]
    for table in thing_headings.of_rulebook(book).values():
        fields: dict[str, AnyField | None] = {
            title: field for title, field in table.blank().items() if field.key != "counted"
        }
        sheets.insert(
            len(sheets) if table.word else 0, (table.table.title, ANY_SHEET if table.word else SINGLE_ROW, fields)
        )
    blank.remove(blank.worksheets[0])
    for title, guidance, fields in sheets:
        sheet = blank.create_sheet(title)
        for row in ([guidance], [field and _hint(book, field) for field in fields.values()], list(fields)):
            sheet.append(row)
        sheet.row_dimensions[HEADER_ROW - 1].height, sheet.freeze_panes = HINT_HEIGHT, f"A{HEADER_ROW + 1}"
        for hint, heading, field in zip(sheet[HEADER_ROW - 1], sheet[HEADER_ROW], fields.values(), strict=True):
            hint.font, hint.alignment = Font(italic=True, size=9), Alignment(wrap_text=True, vertical="bottom")
            heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="DDDDDD")
            letter = heading.column_letter
            sheet.column_dimensions[letter].width = max(WIDTH, len(heading.value) + 3)
            if choices := _choices(field):
                cells = f"{letter}{HEADER_ROW + 1}:{letter}{ROWS}"
                sheet.add_data_validation(
                    DataValidation("list", f'"{",".join(choices)}"', allow_blank=True, sqref=cells)
                )
    blank.save(file)
    return file.getvalue()
