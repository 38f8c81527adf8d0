"""What macros have done to a sheet since its last import, as the marks that they left on it tell."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from factorum_core.common.merging.parts import number
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.sheet_records import Base, Figure, Mark
from factorum_core.model.text import same


def moved_on(
    base: Base, marks: Sequence[tuple[Mark, Figure]], known: Mapping[str, Part]
) -> tuple[list[Figure], list[Figure]]:
    """The base's figures with the macros' changes made, and the things they removed that the base never had.

    Those came in with an import that has been undone, and their removal was undone with it.
    """
    figures, unheard_of = [structs.replace(figure) for figure in base.figures], []
    before = {mark.key: mark for mark in base.marks}
    now = {mark.key: (mark, figure) for mark, figure in marks}
    by_key = {figure.key: figure for figure in figures}
    for key in before | now:
        old, (new, described) = before.get(key, Mark(key, 0, 0)), now.get(key, (Mark(key, 0, 0), None))
        count, by, figure = new.count - old.count, new.by - old.by, by_key.get(key)
        marked = figure or described
        if marked is None or (part := known.get(marked.part)) is None or not (count or by):
            continue
        if figure is None and part.counted and count < 0:
            unheard_of.append(Figure(part.key, marked.name, marked.value, listed=False))
            continue
        if figure is None and part.number:
            figure = next((it for it in figures if it.part == part.key and same(it.name, marked.name)), None)
        if figure is None:
            figures.append(figure := structs.replace(marked, value=None))
        if described and (count > 0 or figure.value is None):
            figure.ref, figure.name = described.ref, described.name
        if count < 0 and figure.key == key:
            figure.value = None
        elif part.number:
            figure.value = number(figure.value) + by
        elif described:
            figure.value = described.value
        if figure.value == figure.on_sheet():  # a macro made the change that was handed over
            figure.handed, figure.hand_over = [], ""
    return figures, unheard_of
