"""Correcting an earlier command from its entry in the log."""

import random
from functools import partial

from factorum_core.common.declare import ID, KIND
from factorum_core.common.roll import roll
from factorum_core.common.time import EDGE
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, worded
from factorum_core.engine.turn import Roller
from factorum_core.forms.fill import field_label, question_for
from factorum_core.forms.form import Flow, Form, Option, Result
from factorum_core.language import history_verbs
from factorum_core.language.history_verbs import CHANGES, CONFIRM, NUMBER
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Dice, Die
from factorum_core.model.log import Entry, Topic
from factorum_core.model.shared_fields import D100, DICE, MEMBER
from factorum_core.model.state import State
from factorum_core.model.text import capital
from factorum_core.views.gm import GmView
from factorum_saves.history.amending import OutcomeDiffers
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.store.campaign import Campaign
from factorum_tui.gm.state import DashboardState


def cause(entry: Entry, log: list[Entry]) -> Entry:
    """The entry to correct: for an outcome, the roll that decided it."""
    rolls = (
        earlier for earlier in reversed(log) if earlier.topic is Topic.ROLL and earlier.endeavour == entry.endeavour
    )
    return next(rolls, entry) if entry.endeavour and entry.topic is Topic.OUTCOME else entry


def _one_die(form: Form, entry: Entry, command: Command) -> str:
    """The command's dice with one of them changed. A blank is no answer, for it would reroll the table's own die."""
    dice, tests = list(command[DICE]), [Option(str(at), test.who, test.told()) for at, test in enumerate(entry.tests)]
    at = int(form.choose("+test", "which test", tests)) if len(tests) > 1 else 0
    question = question_for(form.state, D100.but(help="the die as it really fell", insist=True), command.verb())
    question.context = [entry.text]
    dice[at] = D100.parse(form.ask(question))
    return DICE.show(dice)


def _value(form: Form, entry: Entry, state_before: State, command: Command, field: AnyField) -> str:
    if field is DICE and entry.tests:
        return _one_die(form, entry, command)
    question = question_for(GmView(state_before, secrets=not form.veiled).state, field, command, "+value")
    question.context = [entry.text]
    question.blank = None if isinstance(field, Die) or field.required else "leave it out"
    question.initial = "" if isinstance(field, Die) or (form.veiled and field.secret) else question.initial
    return form.ask(question)


def _field(form: Form, entry: Entry, state_before: State, command: Command) -> AnyField:
    fixed = (KIND.key, ID.key, EDGE.key, *([MEMBER.key] if command.verb is roll else []))
    fields = [field for field in fields_of(state_before, command) if field.key not in fixed]
    if not fields:
        raise Refusal("that command has nothing to correct; u undoes it")

    def option(field: AnyField) -> Option:
        label = field_label(form.state, field)
        if field not in command:
            return Option(field.key, label, worded(state_before, field.help))
        return Option(field.key, label, "veiled" if form.veiled and field.secret else field.show(command[field]))

    typed_first = sorted(fields, key=lambda field: (field not in command, not isinstance(field, Die | Dice)))
    return form.pick("+field", "change", [(option(field), field) for field in typed_first], [entry.text])


def amend(dash: DashboardState, entry: Entry) -> Flow:
    if dash.visible.snapshot.history.line(entry.number) is None:
        raise Refusal(f"only a command among the last {UNDO_DEPTH} steps can be corrected; edit the sheet instead")
    dice = random.getrandbits(64)  # for any that the correction newly calls for, so that they fall as previewed

    def roller() -> Roller:
        return partial(random.Random(dice).randint, 1)

    def trial(correction: Command) -> list[Entry]:
        return Editor(dash.campaign.read().history, roller()).run(spell(correction)).entries

    def flow(form: Form) -> Result:
        history = dash.visible.snapshot.history
        line = history.line(entry.number)
        if line is None or entry not in history.entries():
            raise Refusal("someone else has undone or corrected that entry")
        state_before = history.state_before(entry.number)
        command = parse(state_before, line)
        form.title = "Correct an entry"
        field = _field(form, entry, state_before, command)
        change = f"{field.key}={_value(form, entry, state_before, command, field)}"
        correction = history_verbs.amend(NUMBER(entry.number), CHANGES([change]))
        try:
            rewritten = trial(correction)
        except OutcomeDiffers as differs:
            form.confirm("accepts that", [capital(differs.warning)], key="+differs")
            correction = correction.but(CONFIRM(True))
            rewritten = trial(correction)
        preview = [written.text for written in rewritten if not (form.veiled and written.secret)]
        form.confirm("makes this correction, which u can take back", preview or ["Nothing in the open log changes."])
        campaign, seen = Campaign(dash.campaign.folder, dash.by, roller()), dash.visible.snapshot.version
        return lambda: dash.acknowledge(campaign.run(spell(correction), seen=seen))

    return flow
