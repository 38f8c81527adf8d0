"""Correcting an earlier command from its entry in the log."""

import random
import shlex
from functools import partial

from factorum_core.endeavours.kind import DICE
from factorum_core.engine.commands import Command
from factorum_core.engine.turn import Roller
from factorum_core.forms.filling import label, question_for
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import D100, WHO, AnyField, Die
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.verbs.declaring import ID, KIND
from factorum_core.views.gm import veiled
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.store.campaign import Campaign
from factorum_tui.gm.state import DashboardFlow, DashboardState


def _one_die(form: Form, entry: Entry, was: Command) -> str:
    """The command's dice with one of them changed. A blank is no answer, for it would reroll the table's own die."""
    dice, tests = list(was[DICE]), [Option(str(at), test.who, test.told()) for at, test in enumerate(entry.tests)]
    at = int(form.choose("+test", "which test", tests)) if tests[1:] else 0
    question = question_for(form.state, D100.but(help="the die as it really fell", insist=True), Command(was.verb))
    question.context, question.preview = [entry.text], lambda text: [entry.tests[at].roll(D100.parse(text)).told()]
    dice[at] = D100.parse(form.ask(question))
    return DICE.show(dice)


def _value(form: Form, entry: Entry, then: State, was: Command, field: AnyField, *, covered: bool) -> str:
    if field is DICE and entry.tests:
        return _one_die(form, entry, was)
    question = question_for(then, field, was, "+value")
    question.context = [entry.text]
    question.blank = None if isinstance(field, Die) or field.required else "leave it out"
    question.initial = "" if isinstance(field, Die) or (covered and field.secret) else question.initial
    return form.ask(question)


def cause(entry: Entry, log: list[Entry]) -> Entry:
    """A wrong outcome is mended at the roll that decided it."""
    rolls = (each for each in reversed(log) if each.topic is Topic.ROLL and each.endeavour == entry.endeavour)
    return next(rolls, entry) if entry.endeavour and entry.topic is Topic.OUTCOME else entry


def amend(entry: Entry) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        history, covered = dash.visible.snapshot.history, not dash.visible.secrets
        line = history.line(entry.number)
        if line is None:
            raise Refusal(f"only a command among the last {UNDO_DEPTH} steps can be corrected; edit the sheet instead")
        then = history.state_before(entry.number)
        was, (verb, texts) = language.parse(then, line), language.texts(line)
        fixed = (KIND.key, ID.key, *([WHO.key] if verb.name == "roll" else []))
        fields = {each.key: each for each in verb.fields(then, was) if each.key not in fixed}
        if not fields:
            raise Refusal("that command has nothing to correct; u undoes it")

        def option(key: str) -> Option:
            shown = "(veiled)" if covered and fields[key].secret else texts.get(key)
            return Option(key, label(fields[key]), shown if shown and key in texts else fields[key].help)

        form.title = f"Correct command {entry.number}: {verb.name}"
        typed_first = sorted(fields, key=lambda key: key not in texts)
        field = fields[form.choose("+field", "change", [option(key) for key in typed_first], [entry.text])]
        value = _value(form, entry, veiled(then) if covered else then, was, field, covered=covered)
        correction = shlex.join(["amend", str(entry.number), f"{field.key}={value}"])
        dice = form.once("dice", lambda: random.getrandbits(64))  # any that the correction newly calls for

        def roller() -> Roller:
            return partial(random.Random(dice).randint, 1)

        trial = Editor(dash.campaign.read().history, roller()).run(correction)
        changed = [each.text for each in trial.entries if not (covered and each.secret)]
        form.confirm(
            "rewrites the record so, as one step that u undoes", changed or ["Nothing in the open log changes."]
        )
        return lambda: dash.acknowledge(Campaign(dash.campaign.folder, dash.by, roller()).run(correction))

    return flow
