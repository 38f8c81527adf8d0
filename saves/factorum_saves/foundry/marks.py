"""What the macro has recorded on an actor of the changes that it made."""

from factorum_core.common.characters import ITEM
from factorum_core.common.merging.merge import Incoming
from factorum_core.model.sheet_records import Figure, Mark
from factorum_core.model.text import fold, printable
from factorum_saves.foundry.nodes import Node


def flag(document: Node) -> Node:
    return document["flags"]["world"]["factorum"]


def read(actor: Node, sheet: Incoming) -> None:
    marks = flag(actor)
    written = marks["written"].value
    sheet.marked_at = written if isinstance(written, int) and 0 <= written < 2**53 else 0
    sheet.hand_overs = [hand_over.text() for hand_over in marks["handOvers"].elements()]
    for change in marks["changes"].elements():
        key, name = printable(change["key"].text()), change["name"].name(ITEM, []) if change["name"].text() else ""
        part, _, thing = key.partition("/")
        traits: list[str | int] = [printable(trait.text()) for trait in change["traits"].elements()]
        figure = Figure(part, name, traits, "" if thing == fold(name) else thing, printable(change["ref"].text()))
        if change["action"].text() == "contact":
            figure.faction = printable(change["faction"]["name"].text())
        if change["action"].text() == "influence" and not figure.ref:
            figure.ref = printable(change["faction"]["slug"].text())  # the key of a faction that 0.2.0's macro added
        sheet.marks.append((Mark(key, change["count"].amount(), change["by"].amount()), figure))
