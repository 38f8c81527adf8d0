"""Passing time, and starting and ending missions.

A pause is a question to the GM. Nothing is saved until every one on the way is answered, so players see the calendar
stop only for something that they are told, or because the GM chose it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from factorum_core.common.time import (
    DAYS,
    EDGE,
    EVERY,
    LEFT,
    MISSION_DAYS,
    MISSION_NAME,
    STORY,
    WORDS,
    advance,
    mission,
    reminder,
)
from factorum_core.engine import calendar, house, phases
from factorum_core.engine.apply import suppose
from factorum_core.engine.calendar import Moment
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import kind_of, worded
from factorum_core.forms.fill import answered, detour, given, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import commit_and_offer, prompt_hooks, running_prompts
from factorum_core.forms.lengths import length
from factorum_core.model import dates
from factorum_core.model.categories import REMINDERS
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Thing
from factorum_core.model.state import Endeavour, Phase, Reminder, Stage, State
from factorum_core.model.text import count

USUAL, GO_ON, STOP = "usual", "go on", "stop"


def _warnings(state: State, verb: Verb) -> list[str]:
    return [text for hooks in prompt_hooks(state) for text in hooks.warnings(state, verb)]


def _usual_lengths(state: State) -> list[Option]:
    rest = [Option(str(state.days_left), f"The other {dates.span(state.days_left)}")] if state.days_left else []
    month = [Option(str(dates.MONTH), "A month")] if state.days_left != dates.MONTH else []
    days, source = calendar.usual_days(state), house.source(state, house.DOWNTIME_DAYS)
    week = Option(USUAL, "The usual downtime", f"{count(days, 'day')} left of it ({source})")
    if phases.short(state, *Stage):
        same_days = Option(USUAL, "The same days", "this downtime has already had its time")
        return [week if days else same_days, *rest, *month]
    return [*rest, *([week] if days and state.phase is not Phase.MISSION else []), *month]


def _what_lies_ahead(form: Form, days: int) -> str:
    state = form.state
    ahead = [f"in {count(moment.wait, 'day')} {moment.text}" for moment in calendar.ahead(state, days)]
    reminded = any(reminder.day <= state.day + days for reminder in form.unveiled.reminders)
    sealed = form.veiled and (reminded or any(kind_of(e).in_missions for e in state.endeavours))
    hint = ["v shows what lies ahead"] if sealed else []
    return " · ".join([f"To {dates.date(state, state.day + days)}", *ahead, *hint])


def _ask_length(form: Form, instead: Sequence[Option]) -> str:
    """Ask for a number of days, `USUAL`, or one of the things to do `instead`."""
    state = form.state

    def preview(answer: str) -> list[str]:
        if any(option.value == answer for option in instead):
            return []
        return [_what_lies_ahead(form, calendar.usual_days(state) if answer == USUAL else DAYS.parse(answer))]

    question = length("length", "how long", [*_usual_lengths(state), *instead], ("day", "month"), until=state)
    question.preview, question.peekable = preview, True
    question.context = _warnings(state, advance)
    if form.proposals:
        question.context = [*question.context, f"Still to be heard: {count(form.proposals, 'proposal')}."]
    return form.ask(question)


def _stops_for(form: Form, subject: Thing, moment: Moment) -> bool:
    state = form.state
    options = [Option(GO_ON, "Go on"), Option(STOP, "Stop here", "players see the calendar stop on that day")]
    if moment.hidden and form.veiled:  # its day would give its pace away
        context = "On the way, something behind the veil calls for you; v shows it."
    else:
        context = f"In {count(moment.wait, 'day')}, on {dates.date(state, state.day + moment.wait)}, {moment.text}."
    question = Question(f"pause/{subject.id}", "then", options=options, context=[context], peekable=True)
    return form.ask(question) == STOP


def pass_time(form: Form) -> Result:
    phases.ADVANCE.check(form.state)
    form.title = "Pass time"
    instead = [choice for hooks in prompt_hooks(form.state) for choice in hooks.before_time(form.state)]
    answer = _ask_length(form, [option for option, _ in instead])
    for option, flow in instead:
        if option.value == answer:
            return Open(flow)
    typed = None if answer == USUAL else DAYS.parse(answer)
    days = calendar.usual_days(form.state) if typed is None else typed
    truth, before, passed = form.unveiled, list[Command](), list[str]()
    while True:
        decisions = (moment for moment in calendar.ahead(truth, days) if moment.decision and moment.wait)
        moment = next((moment for moment in decisions if _key(moment) not in passed), None)
        if moment is None:
            return form.commit(*before, advance(DAYS(typed)))
        passed.append(_key(moment))
        arrive = advance(DAYS(moment.wait), LEFT(days - moment.wait or None))
        if isinstance(moment.subject, Endeavour):
            e, form.unveiled = moment.subject, truth
            pause = running_prompts(e).pause(form, e, arrive, _key(moment))
            before += pause.before
            if pause.stop_with:
                return form.commit(*before, arrive, pause.stop_with, then=pause.then)
            for command in pause.before:
                truth = suppose(truth, command).state
        elif (moment.wait < days or isinstance(moment.subject, Reminder)) and _stops_for(form, moment.subject, moment):
            return form.commit(*before, arrive)


def _key(moment: Moment) -> str:
    subject = moment.subject
    return f"pause/{subject.number if isinstance(subject, Endeavour) else subject.id}/{moment.wait}/"


def _start_mission(form: Form) -> Result:
    state = form.state
    phases.START_MISSION.check(state)
    form.title = f"End downtime {state.downtime}"
    warnings = _warnings(state, mission)
    start = answered(form, mission(EDGE("start")), [MISSION_NAME])
    form.confirm(worded(state, "starts the {mission}"), warnings, [detour(state, MISSION_NAME, start)])
    step = commit_and_offer(form, start)
    return replace(step, briefing=step.then is None)


def ask_name_and_days(form: Form) -> Command:
    """Ask for an ended mission's name, length and story. It has been played by now, so its days pass without a pause.

    If it was named at its start, another name is one key away.
    """
    state, end = form.state, mission(EDGE("end"))
    named = end.but(MISSION_NAME(state.mission or None))
    if not state.mission:
        form.ask(question_for(state, MISSION_NAME, named))
    end = answered(form, named, [MISSION_NAME])
    none = Option("0", "No more days", "its time is already passed")
    question = length("+days", "it lasted", [none], ("day", "month"), until=state)
    question.preview = lambda days: [_what_lies_ahead(form, MISSION_DAYS.parse(days))]
    question.peekable, question.extras = True, [detour(state, MISSION_NAME, end)] if state.mission else []
    end = end.but(MISSION_DAYS(MISSION_DAYS.parse(form.ask(question)) or None))
    story = STORY.but(help="what happened, in a sentence or two; the recap opens with it")
    return given(end, STORY, form.ask(question_for(state, story, end)))


def leave_reminder(form: Form) -> Result:
    form.title = "A secret reminder"
    start = given(reminder(), WORDS, form.ask(question_for(form.state, WORDS, reminder(), new=True)))
    if REMINDERS.find(form.unveiled, start[WORDS]):  # or this would move it
        raise Refusal("a reminder behind the veil has those words; V shows it")
    question = length("+when", "in", [Option(str(dates.MONTH), "A month")], ("day", "month"), until=form.state)
    question.preview = lambda days: [f"On {dates.date(form.state, form.state.day + DAYS.parse(days))}"]
    start = given(start, DAYS, form.ask(question))
    repeats = [Option("0", "Never"), Option(str(start[DAYS]), f"Every {dates.span(start[DAYS])}")]
    every = EVERY.parse(form.ask(length("+every", "repeats", repeats, ("day", "month"))))
    return form.commit(start.but(EVERY(every or None)))


def _debrief(form: Form) -> Result:
    phases.END_MISSION.check(form.state)
    form.title = "Debrief"
    return commit_and_offer(form, ask_name_and_days(form))


def _end_mission(form: Form) -> Result:
    state = form.state
    phases.END_MISSION.check(state)
    form.title = worded(state, "End the {mission}")
    if endings := next(filter(None, (hooks.mission_endings(form) for hooks in prompt_hooks(state))), None):
        return form.pick("ending", "next", endings)
    debrief = Option("debrief", "Debrief", "its name, days and story"), Open(_debrief)
    end = Option("end", "End it, and begin downtime"), form.commit(mission(EDGE("end")))
    return form.pick("ending", "next", list[tuple[Option, Result]]([debrief, end]))


def mission_obstacle(state: State) -> str | None:
    return (phases.END_MISSION if state.phase is Phase.MISSION else phases.START_MISSION).obstacle(state)


def mission_flow(state: State) -> Flow:
    """The prompt that starts or ends a mission, chosen now so that another GM's `m` cannot turn one into the other."""
    return _end_mission if state.phase is Phase.MISSION else _start_mission
