"""Putting one of an import's questions to the GM."""

from factorum_core.forms.form import Form, Option, Question
from factorum_saves.imports.disputes import Dispute

LISTED = 6  # of the conflicts that one question answers
UNDECIDED = Option("+undecided", "Choose one:")  # comes first, so that an Enter out of habit settles nothing


def ask(form: Form, dispute: Dispute, title: str) -> str:
    listed = dispute.covers[:LISTED]
    secret = any(conflict.veiled for conflict in (dispute, *listed))
    form.secret = secret and not form.veiled
    context = [conflict.line(secrets=not form.veiled) for conflict in (*listed, dispute)]
    if len(dispute.covers) > LISTED:
        context.insert(LISTED, f"And {len(dispute.covers) - LISTED:,} more.")
    if secret and form.veiled:
        context[-1] += " (v peeks)"
    hidden = dispute.veiled and form.veiled
    options = [Option(word, label, "" if hidden else result) for word, (label, result) in dispute.choices.items()]
    if form.answers.get(dispute.key) not in dispute.choices:
        form.answers.pop(dispute.key, None)
    return form.ask(Question(dispute.key, title, options=[UNDECIDED, *options], context=context, peekable=secret))
