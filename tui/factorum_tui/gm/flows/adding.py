"""Any command at all by its fields, and the menus of things to add."""

from collections.abc import Sequence

from factorum_core import sheets
from factorum_core.engine.commands import Command, command
from factorum_core.forms.filling import detour, fill, foretell, given, question_for
from factorum_core.forms.form import Action, Form, Option
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import WHO
from factorum_core.model.state import Character
from factorum_core.model.text import find
from factorum_core.verbs import VERBS
from factorum_core.verbs.characters import ANOTHER, NAME
from factorum_core.verbs.misfortune import COUNTED, EVERY, HIDDEN, LOSS, OPEN, START
from factorum_core.verbs.misfortune import NAME as MISFORTUNE
from factorum_tui.gm.flows import ordering
from factorum_tui.gm.panes import DYNASTY, PARTY
from factorum_tui.gm.state import DashboardFlow, DashboardState

FOR_A_CHARACTER = ("skill", "item", "injury", "contact", "influence", "augmetic", "boon", "fumbles")
FOR_THE_PARTY = ("patron", "base", "faction", "expert", "project", "debt", "degrade", "visit")
FOR_THE_DYNASTY = ("acquire", "asset", "dynasty")
PATRON_INFLUENCE, SECRET_NOTE, OLD = "patron's influence", "secret note", "+old"


def complete(dash: DashboardState, form: Form, base: Command, *, new: bool = False) -> Action:
    whose = f" · {base[WHO]}" if WHO in base else ""
    form.title = f"{'New ' + base.verb if new and VERBS[base.verb].words else base.verb.capitalize()}{whose}"
    if base.verb == "acquire":
        ordering.open_ledger(form)
        return dash.commit(form.finish(ordering.acquisition(form, base)))
    return dash.commit(form.finish(fill(form, base, new=new, confirm=VERBS[base.verb].summary.lower())))


def _pick(dash: DashboardState, form: Form, starts: dict[str, Command], notes: dict[str, str]) -> Action:
    options = [Option(word, note=notes.get(word) or VERBS[base.verb].summary) for word, base in starts.items()]
    return complete(dash, form, starts[form.choose("what", "what", options)], new=True)


def _plain(verbs: Sequence[str], **values: str) -> dict[str, Command]:
    return {verb: command(verb, **values) for verb in verbs}


def add_to_roster(subject: object) -> DashboardFlow:
    """Everything that can be entered, with what suits the row under the cursor first."""
    own = _plain(FOR_A_CHARACTER, who=subject.name) if isinstance(subject, Character) else {}
    notes = (
        {verb: f"{VERBS[verb].summary}, for {subject.name}" for verb in own} if isinstance(subject, Character) else {}
    )
    for base in own.values():
        if ANOTHER in VERBS[base.verb].keys:
            base[ANOTHER] = True
    shared = _plain(FOR_THE_PARTY) | {PATRON_INFLUENCE: command("influence", who=sheets.PATRON)}
    shared["superiority"] = command("boon", who=sheets.PARTY, kind="superiority")
    first = shared if subject == PARTY else _plain(FOR_THE_DYNASTY) if subject == DYNASTY else {}
    starts = _plain(["character"]) | first | own | shared | _plain(FOR_THE_DYNASTY)

    def flow(dash: DashboardState, form: Form) -> Action:
        form.title = "New"
        return _pick(dash, form, starts, notes)

    return flow


def new_misfortune(dash: DashboardState, form: Form) -> Action:
    """A table that joins in mid-campaign enters old ones too, whose loss its Profit Factor already shows."""
    form.title, later = "New misfortune", (START.key, HIDDEN.key)
    ordering.open_ledger(form)
    whole = fill(form, command("misfortune"), new=True, leave_out=later, preview=lambda *_: [])
    if find(dash.unveiled.state.misfortunes, whole[MISFORTUNE]):  # or this would rewrite a hidden one, and show it
        raise Refusal("that name is taken behind the veil; V shows by what")
    question = question_for(form.state, START, whole, "+start")
    question.options = [Option(OLD, "It is an old one", "its loss is already off the Profit Factor")]
    question.extras = [detour(form.state, field, whole) for field in (EVERY, OPEN)]
    start = form.ask(question)
    if start == OLD:
        whole = given(whole, LOSS, form.ask(question_for(form.state, LOSS.but(insist=True), whole, "+loss")))
        whole[COUNTED] = True
        return dash.commit(form.finish(fill(form, whole, leave_out=later, confirm="enters it")))
    return dash.commit(form.finish(fill(form, given(whole, START, start), leave_out=(START.key,))))


def note(dash: DashboardState, form: Form) -> Action:
    form.title = "New"
    starts = {"note": command("note"), SECRET_NOTE: command("note", secret=True)}
    return _pick(dash, form, starts, {"note": "players see it", SECRET_NOTE: "only you ever see it"})


def enter_the_party(dash: DashboardState, form: Form) -> Action:
    """One character after another, until a blank name."""
    form.title = "Enter the party"
    question = question_for(form.state, NAME, Command("character"), new=True)
    question.blank, question.help = "done", "a character's name"
    question.context = ["Skills are asked for when a roll first needs them."]
    question.preview = lambda text: foretell(form.state, given(command("character"), NAME, text))
    if not form.ask(question):
        return lambda: None
    return dash.commit(form.finish(fill(form, command("character"))), enter_the_party)


def giving(subject: object) -> DashboardFlow:
    purse = subject.name if isinstance(subject, Character) else str(subject) if subject in (PARTY, DYNASTY) else None
    return lambda dash, form: complete(dash, form, command("give", who=purse))
