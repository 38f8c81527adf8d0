"""Choosing the reader for a file."""

from pathlib import Path

from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import count, listing, quoted
from factorum_saves.contents import Contents, at
from factorum_saves.decoding import Decoded, UnknownEncoding, decode
from factorum_saves.foundry import actors, roll_tables
from factorum_saves.imports import event_files, grids, homebrew_files, rosters, sheet_kinds
from factorum_saves.imports.sheet_kinds import SheetKinds
from factorum_saves.imports.tables import NoTable
from factorum_saves.imports.thing_files import ThingReader

MAX_BYTES = 20_000_000  # for any file but a backup
WORDS_TO_CHECK = 3


def read(data: bytes, path: Path, state: State, encoding: str | None, kinds: SheetKinds) -> Contents:
    if len(data) > MAX_BYTES:
        raise Refusal(f"it is larger than {MAX_BYTES // 1_000_000} MB, and is not a backup")
    if data.startswith(grids.OLD_EXCEL) or path.suffix.casefold() in (".ods", ".numbers"):
        raise Refusal("this kind of workbook cannot be read; save it as XLSX or CSV, with no password")
    if data.startswith(grids.ZIP):
        from factorum_saves.imports import workbooks  # openpyxl is slow to load

        return _from_grids(workbooks.read(data), path.name, state, kinds)
    try:
        file = decode(data, encoding)
    except UnknownEncoding as refusal:
        raise Refusal(f"{refusal}, or name its encoding with `factorum import --encoding`") from None
    contents = _from_text(file.text, path, state, kinds)
    contents.kind += f", in {file.encoding}"
    if file.guessed:
        contents.remarks.insert(0, _warning(file, contents))
    return contents


def _from_text(text: str, path: Path, state: State, kinds: SheetKinds) -> Contents:
    suffix = path.suffix.casefold()
    if not text.strip():
        raise Refusal("it is empty")
    if suffix == ".toml":
        return homebrew_files.read(text, state)
    if suffix == ".json" or text.lstrip().startswith("{"):
        document = actors.parse(text)
        if roll_tables.is_one(document):
            return event_files.from_foundry(document, state)
        return actors.read(document, state)
    grid = grids.from_text(
        text, lambda cell: bool(kinds.roster.known(cell) or event_files.meaning(cell) or kinds.is_heading(cell))
    )
    return _from_grids([grid], path.name, state, kinds)


def _from_grids(sheets: list[grids.Grid], file: str, state: State, kinds: SheetKinds) -> Contents:
    if not (kinds.option or set(kinds.by_name(sheets[0], file)) & kinds.known.keys()):
        if event_files.is_sheet_table(sheets):
            return event_files.from_sheet(sheets, state)
        if len(sheets) == 1 and event_files.lacks_rolls(sheets):
            raise Refusal("a table of events needs a column headed Roll, with rolls such as 01-10")
    contents, filled = Contents(""), [grid for grid in sheets if any(map(any, grid.rows))]
    contents.left_out += [f"{place}: hidden in the workbook" for grid in sheets for place in grid.hidden]
    of_characters = [grid for grid in sheets if grid not in filled]
    alone = len(filled) == 1
    for grid in filled:
        kind = kinds.of(grid, file, alone=alone)
        if kind == sheet_kinds.CHARACTERS:
            of_characters.append(grid)
        elif kind == sheet_kinds.NOTHING:
            contents.left_out.append(grid.place)
        else:
            with at(grid.place):
                try:
                    contents.things.append(
                        ThingReader(grid, kinds.headings(kind), contents).read(file if alone else "")
                    )
                except NoTable as miss:
                    if alone:
                        raise
                    contents.left_out.insert(0, f"the whole of {grid.place}: {miss}")
    contents.things = [things for things in contents.things if things.rows]
    if not (contents.things or any(grid in filled for grid in of_characters)) and filled:
        raise Refusal("it has nothing under its headings")
    layouts = rosters.read(of_characters, state, contents)
    things = [count(len(contents.things), "table")] if contents.things else []
    contents.kind = f"a spreadsheet with {listing([*layouts, *things])}"
    return contents


def _warning(file: Decoded, contents: Contents) -> str:
    """The warning that an encoding is a guess. It quotes only characters' names, since the rest may be secret."""
    words = (word for _, sheet in contents.sheets for word in sheet.name.split() if not word.isascii())
    doubtful = [quoted(word) for word in dict.fromkeys(words)][:WORDS_TO_CHECK]
    return (
        f"{file.encoding} is a guess. If {listing(doubtful, 'or') or 'any accented letter'} looks wrong, "
        "save the file as UTF-8, or name its encoding with `factorum import --encoding`"
    )
