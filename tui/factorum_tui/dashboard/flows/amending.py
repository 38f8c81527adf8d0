"""Correcting an earlier command from its entry in the log."""

import shlex

from factorum_core import language
from factorum_core.errors import Refusal
from factorum_core.fields import Die
from factorum_core.log import Entry
from factorum_core.verbs.declaring import KIND
from factorum_core.views.gm import veiled
from factorum_saves.history import UNDO_DEPTH
from factorum_tui.dashboard.desk import Desk, DeskFlow
from factorum_tui.prompt.filling import label, question_for
from factorum_tui.prompt.form import Deed, Form, Option


def amend(entry: Entry) -> DeskFlow:
    def flow(desk: Desk, form: Form) -> Deed:
        history = desk.sight.snapshot.history
        line = history.line(entry.number)
        if line is None:
            raise Refusal(f"only a command among the last {UNDO_DEPTH} steps can be corrected; edit the sheet instead")
        then = history.state_before(entry.number)
        was = language.parse(then, line)
        verb, texts = language.texts(line)
        fields = {each.key: each for each in verb.fields(then, was) if each is not KIND and each.key != "id"}
        if not fields:
            raise Refusal("that command has nothing to correct; u undoes it")
        form.title, covered = f"Correct command {entry.number}: {verb.name}", not desk.sight.secrets

        def note(key: str) -> str:
            return (
                fields[key].help if key not in texts else "(veiled)" if covered and fields[key].secret else texts[key]
            )

        typed_first = sorted(fields, key=lambda key: key not in texts)
        field = fields[
            form.choose(
                "field", "change", [Option(key, label(fields[key]), note(key)) for key in typed_first], [entry.text]
            )
        ]
        question = question_for(veiled(then) if covered else then, field, was, "value")
        question.initial = (
            "" if isinstance(field, Die) or field.key == "d100" or (covered and field.secret) else question.initial
        )
        question.context = [entry.text, "The later commands run again with their own dice, as one step that u undoes."]
        correction = shlex.join(["amend", str(entry.number), f"{field.key}={form.ask(question)}"])
        return lambda: desk.acknowledge(desk.campaign.run(correction))

    return flow
