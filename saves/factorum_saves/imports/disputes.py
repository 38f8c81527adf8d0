"""A conflict in words, for a front end to ask about."""

from typing import NamedTuple

from factorum_core.common.merging.changes import shown
from factorum_core.common.merging.merge import Conflict, Take
from factorum_core.model.records import Value
from factorum_core.model.state import State
from factorum_core.model.text import capital, printable


class Dispute(NamedTuple):
    key: str  # holds the figures, so that an answer never settles a conflict that has since changed
    question: str
    choices: dict[Take, str]  # what each would leave
    veiled: str  # the question as players may see it, if it is secret; else empty


def describe(state: State, owner: str, conflict: Conflict, file: str, earlier_file: str) -> Dispute:
    part = conflict.row.part

    def word(value: Value | None) -> str:
        return "removed" if value is None else shown(part, value)

    subject = ", ".join(filter(None, (owner, capital(part.heading(state)), conflict.row.name)))
    choices = {take: word(conflict.outcomes[take]) for take in Take if take in conflict.outcomes}
    here = f"after {earlier_file}" if earlier_file else "here"
    figures = f"{choices[Take.CAMPAIGN]} {here}, {choices[Take.FILE]} in {file}"
    if conflict.has_base and not earlier_file:
        figures = f"was {shown(part, conflict.base)}; now {figures}"
    question = printable(f"{subject}: {figures}")
    return Dispute(question, question, choices, f"{owner}: a secret figure differs" if part.secret else "")
