"""An import's questions in words, and the order in which the shell and the dashboard both ask them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from factorum_core.common.merging.changes import shown
from factorum_core.common.merging.merge import Incoming
from factorum_core.common.merging.three_way import Conflict, Take
from factorum_core.model.records import Value
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital, count, printable, same

Answers = Mapping[str, str]
"""By each dispute's key."""


class Choice(NamedTuple):
    label: str
    result: str


class Dispute(NamedTuple):
    """One question for the GM."""

    key: str  # holds the figures, so that an answer never settles a conflict that has since changed
    question: str
    choices: Mapping[str, Choice]  # by the word that answers it
    veiled: str = ""  # the question as players may see it, if it is secret
    remark: str = ""  # the result that the question's own figures do not show
    covers: Sequence["Dispute"] = ()  # the conflicts that it answers at once
    advice: str = ""  # how a script can answer it, if not with --take

    def line(self, *, secrets: bool) -> str:
        return self.veiled if self.veiled and not secrets else self.question + self.remark

    @property
    def is_identity(self) -> bool:
        return Take.CAMPAIGN not in self.choices

    @property
    def overall(self) -> "Dispute":
        """The question for the whole import that can answer this conflict."""
        return COPYING if Take.COPIED in self.choices else DIFFERING


COPYING = Dispute(
    "+copied",
    "Were these changes of the campaign's copied to the sheets?",
    {
        "all": Choice("All of them", "the sheets already count them"),
        "none": Choice("None of them", "keep them as well, and list them to be copied"),
        "some": Choice("Some of them", "ask about each figure"),
    },
)
DIFFERING = Dispute(
    "+differing",
    "Nothing shows which of these figures is newer. Which are right?",
    {
        "campaign": Choice("The campaign's", "keep them all"),
        "file": Choice("The files'", "take them all"),
        "some": Choice("Some of each", "ask about each figure"),
    },
)
OVERALL_TAKES = {"all": Take.COPIED, "none": Take.BOTH, "campaign": Take.CAMPAIGN, "file": Take.FILE}
LABELS = {
    Take.COPIED: "It was copied",
    Take.BOTH: "Both changes count",
    Take.CAMPAIGN: "Keep the campaign's",
    Take.FILE: "Take the file's",
}
NEW, NAMESAKE, RENAMED = "new", "same", "renamed"  # who a sheet may be


def describe(state: State, owner: str, conflict: Conflict, file: str, earlier_file: str) -> Dispute:
    row, sides, outcomes, _ = conflict

    def word(value: Value | None) -> str:
        return shown(row.part, value)

    subject = ", ".join(filter(None, (owner, capital(row.part.heading(state)), row.name)))
    here = f"after {earlier_file}" if earlier_file else "here"
    figures, remark = f"{word(sides.campaign)} {here}, {word(sides.file)} in {file}", ""
    if sides.uncopied != sides.base and not earlier_file:
        figures = f"was {word(sides.uncopied)}, handed over at {word(sides.base)}; now {figures}"
    elif sides.has_base and not earlier_file:
        figures = f"was {word(sides.base)}; now {figures}"
        if Take.BOTH in outcomes:
            remark = f"; both changes make {word(outcomes[Take.BOTH])}"
        elif Take.COPIED in outcomes:
            remark = "; both changes would leave less than nothing"
    question = printable(f"{subject}: {figures}")
    choices = {str(take): Choice(LABELS[take], f"leaves {word(outcomes[take])}") for take in Take if take in outcomes}
    return Dispute(
        question, question, choices, f"{owner}: a secret figure is in doubt" if row.part.secret else "", remark
    )


def identity(
    sheet: Incoming, file: str, candidates: Sequence[Character | None]
) -> tuple[Dispute, dict[str, Character | None]]:
    """The question of whose sheet this is, and whom each answer stands for. None is someone new."""
    choices, meanings = {}, {}
    for who in candidates:
        if who is None:
            word, choice = NEW, Choice("Someone new", "add them, with a number after the name")
        elif same(who.name, sheet.name):
            whereabouts = "here now" if who.status == "present" else who.status
            word, choice = NAMESAKE, Choice(f"The {who.name} who is {whereabouts}", "change that sheet")
        else:
            word, choice = RENAMED, Choice(who.name, f"who was {sheet.name} at the last import")
        choices[word], meanings[word] = choice, who
    doubt = "is another actor than the one imported before" if NEW in choices else "could be either of two characters"
    question = printable(f"{sheet.name} in {file} {doubt}. Whose sheet is it?")
    advice = (
        "say whose sheet it is with --match NAME CHARACTER, "
        "or make room for someone new with `rename character NAME to=…`"
    )
    return Dispute(f"{question}/{sheet.ref}", question, choices, advice=advice), meanings


def answer(dispute: Dispute, answers: Answers, take: Take | None) -> Take | None:
    """The answer to a conflict: its own, or else the whole import's, or else a script's."""
    given = (answers.get(dispute.key), OVERALL_TAKES.get(answers.get(dispute.overall.key, "")), take)
    return next((Take(word) for word in given if word and word in dispute.choices), None)


def settle(disputes: Sequence[Dispute], answers: Answers, ask: Callable[[Dispute, str], str]) -> dict[str, str]:
    """Ask the next round of questions, after which the import is read again. `ask` is also given a short title."""
    for overall, fewest in ((COPYING, 1), (DIFFERING, 2)):
        covered = [dispute for dispute in disputes if not dispute.is_identity and dispute.overall is overall]
        if overall.key not in answers and len(covered) >= fewest:
            return {overall.key: ask(overall._replace(covers=covered), count(len(covered), "conflict"))}
    noun = "question" if disputes[0].is_identity else "conflict"
    titles = (f"{noun} {at + 1:,} of {len(disputes):,}" if disputes[1:] else noun for at in range(len(disputes)))
    return {dispute.key: ask(dispute, title) for dispute, title in zip(disputes, titles, strict=True)}
