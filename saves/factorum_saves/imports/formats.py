"""Choosing the reader for a file."""

from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import listing, quoted
from factorum_saves.contents import Contents
from factorum_saves.decoding import Decoded, UnknownEncoding, decode
from factorum_saves.foundry import actors, roll_tables
from factorum_saves.imports import event_files, grids, homebrew_files, rosters
from factorum_saves.imports.headings import Vocabulary

MAX_BYTES = 20_000_000  # for any file but a backup
WORDS_TO_CHECK = 3


def read(data: bytes, suffix: str, state: State, encoding: str | None) -> Contents:
    if len(data) > MAX_BYTES:
        raise Refusal(f"it is larger than {MAX_BYTES // 1_000_000} MB, and is not a backup")
    if data.startswith(grids.OLD_EXCEL) or suffix in (".ods", ".numbers"):
        raise Refusal("this kind of workbook cannot be read; save it as XLSX or CSV, with no password")
    if data.startswith(grids.ZIP):
        from factorum_saves.imports import workbooks  # openpyxl is slow to load

        return _from_grids(workbooks.read(data), state)
    try:
        file = decode(data, encoding)
    except UnknownEncoding as refusal:
        raise Refusal(f"{refusal}, or name its encoding with `factorum import --encoding`") from None
    contents = _from_text(file.text, suffix, state)
    contents.kind += f", in {file.encoding}"
    if file.guessed:
        contents.remarks.insert(0, _warning(file, contents))
    return contents


def _from_text(text: str, suffix: str, state: State) -> Contents:
    if not text.strip():
        raise Refusal("it is empty")
    if suffix == ".toml":
        return homebrew_files.read(text, state)
    if suffix == ".json" or text.lstrip().startswith("{"):
        document = actors.parse(text)
        return (event_files.from_foundry if roll_tables.is_one(document) else actors.read)(document, state)
    vocabulary = Vocabulary(state)
    return _from_grids(
        [grids.from_text(text, lambda cell: bool(vocabulary.known(cell) or event_files.meaning(cell)))], state
    )


def _from_grids(sheets: list[grids.Grid], state: State) -> Contents:
    if event_files.is_sheet_table(sheets):
        return event_files.from_sheet(sheets, state)
    try:
        return rosters.read(sheets, state)
    except Refusal:
        if event_files.lacks_rolls(sheets):
            raise Refusal("a table of events needs a column headed Roll, with rolls such as 01-10") from None
        raise


def _warning(file: Decoded, contents: Contents) -> str:
    """The warning that an encoding is a guess. It quotes only characters' names, since the rest may be secret."""
    words = (word for _, sheet in contents.sheets for word in sheet.name.split() if not word.isascii())
    doubtful = [quoted(word) for word in dict.fromkeys(words)][:WORDS_TO_CHECK]
    return (
        f"{file.encoding} is a guess. If {listing(doubtful, 'or') or 'any accented letter'} looks wrong, "
        "save the file as UTF-8, or name its encoding with `factorum import --encoding`"
    )
