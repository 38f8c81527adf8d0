"""Rows as players read them, with words in place of the shorthand on the GM's dashboard."""

from msgspec.structs import replace

from factorum_core.views.types import Badge, CharacterRow, EndeavourRow


def _badge(badge: Badge) -> Badge:
    return Badge(badge.words[0], badge.tone) if badge.words else badge


def character(row: CharacterRow) -> CharacterRow:
    return replace(row, standing=replace(row.standing, badges=tuple(map(_badge, row.standing.badges))))


def endeavour(row: EndeavourRow) -> EndeavourRow:
    return replace(row, status=_badge(row.status), gist=row.gist + row.status.words[1:])
