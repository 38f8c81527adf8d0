"""Asking the GM to settle an import's conflicts, one at a time."""

from collections.abc import Sequence

from factorum_core.common.merging.merge import Take
from factorum_core.forms.form import Form, Option, Question
from factorum_saves.imports.disputes import Dispute

LABELS = {Take.CAMPAIGN: "Keep the campaign's", Take.BOTH: "Both changes", Take.FILE: "Take the file's"}
FOR_ALL = "all:"
UNDECIDED = Option("+undecided", "Choose one:")  # comes first, so that an Enter out of habit settles nothing


def _question(dispute: Dispute, place: int, total: int, *, veiled: bool) -> Question:
    options = [Option(take, LABELS[take], "" if veiled else value) for take, value in dispute.choices.items()]
    if place < total:
        note = f"for this and {total - place:,} more"
        options += [Option(FOR_ALL + take, f"{LABELS[take]}, for all", note) for take in dispute.choices]
    context = [f"{dispute.veiled}. v peeks." if veiled else dispute.question]
    label = f"conflict {place:,} of {total:,}"
    return Question(dispute.key, label, options=[UNDECIDED, *options], context=context, peekable=bool(dispute.veiled))


def settle(form: Form, disputes: Sequence[Dispute]) -> dict[str, Take]:
    answers: dict[str, Take] = {}
    for_all = None
    for place, dispute in enumerate(disputes, 1):
        if for_all is not None and for_all in dispute.choices:
            answers[dispute.key] = for_all
            continue
        form.secret = bool(dispute.veiled) and not form.veiled
        if form.answers.get(dispute.key) == UNDECIDED.value:
            del form.answers[dispute.key]
        answer = form.ask(_question(dispute, place, len(disputes), veiled=bool(dispute.veiled) and form.veiled))
        answers[dispute.key] = Take(answer.removeprefix(FOR_ALL))
        if answer.startswith(FOR_ALL):
            for_all = answers[dispute.key]
    return answers
