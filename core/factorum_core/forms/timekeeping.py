"""Passing time, and starting and ending missions.

A pause is a question to the GM. Nothing is saved until every one on the way is answered, so players see the calendar
stop only for something that they are told, or because the GM chose it.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from factorum_core.common.clocks import HIDDEN, misfortune
from factorum_core.common.clocks import NAME as MISFORTUNE_NAME
from factorum_core.common.declare import ID
from factorum_core.common.roll import resolve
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
from factorum_core.engine.rulebook import kind_of, label, worded
from factorum_core.forms.fill import answered, detour, given, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import commit_and_offer, prompt_hooks, running_prompts
from factorum_core.forms.lengths import length
from factorum_core.model import dates
from factorum_core.model.categories import REMINDERS
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Endeavour, Misfortune, Phase, Reminder, Stage, State
from factorum_core.model.text import count

SEEN_AS_TYPED = 60  # characters; the start of a longer answer scrolls out of sight
LENGTH = "length"
USUAL, ARRIVAL, GO_ON, STOP, SHOW = "usual", "arrival", "go on", "stop", "show"


def _warnings(state: State, verb: Verb) -> list[str]:
    week = ["The week is still open. H closes it, and settles what is left."] if state.week.is_open else []
    return week + [text for hooks in prompt_hooks(state) for text in hooks.warnings(state, verb)]


def _usual_lengths(state: State) -> list[Option]:
    rest = [Option(str(state.days_left), f"The other {dates.span(state.days_left)}")] if state.days_left else []
    month = [Option(str(dates.MONTH), "A month")] if state.days_left != dates.MONTH else []
    days, source = calendar.usual_days(state), house.source(state, house.DOWNTIME_DAYS)
    week = Option(USUAL, "The usual downtime", f"{count(days, 'day')} left of it ({source})")
    arrival = [Option(ARRIVAL, "Until arrival", label(state, away))] if (away := phases.journey(state)) else []
    if phases.short(state, *Stage):
        same_days = Option(USUAL, "The same days", "this downtime has already had its time")
        return [week if days else same_days, *arrival, *rest, *month]
    return [*arrival, *rest, *([week] if days and state.phase is not Phase.MISSION else []), *month]


def _reminders_within(form: Form, days: int) -> list[Reminder]:
    return [reminder for reminder in form.unveiled.reminders if reminder.day <= form.state.day + days]


def _what_lies_ahead(form: Form, days: int) -> str:
    state = form.state
    ahead = [f"in {count(moment.wait, 'day')} {moment.text}" for moment in calendar.ahead(state, days)]
    reminded = _reminders_within(form, days)
    sealed = form.veiled and (reminded or any(kind_of(e).in_missions for e in state.endeavours))
    hint = ["v shows what lies ahead"] if sealed else []
    return " · ".join([f"To {dates.date(state, state.day + days)}", *ahead, *hint])


def _ask_length(form: Form, instead: Sequence[Option]) -> str:
    """Ask for a number of days, `USUAL`, `ARRIVAL`, or one of the things to do `instead`."""
    state = form.state

    def preview(answer: str) -> list[str]:
        if any(option.value == answer for option in instead):
            return []
        if answer == ARRIVAL and (away := phases.journey(state)):
            return [kind_of(away).secret(state, away) or "v shows how long it is, and the encounters that are owed"]
        return [_what_lies_ahead(form, calendar.usual_days(state) if answer == USUAL else DAYS.parse(answer))]

    question = length(LENGTH, "how long", [*_usual_lengths(state), *instead], ("day", "month"), until=state)
    question.preview, question.peekable = preview, True
    question.context = _warnings(state, advance)
    if form.proposals:
        question.context = [*question.context, f"Still to be heard: {count(form.proposals, 'proposal')}."]
    return form.ask(question)


def _ask_at(form: Form, moment: Moment) -> str:
    """Ask whether to go on past a moment, to stop, or to stop and show a hidden misfortune."""
    state = form.state
    options = [Option(GO_ON, "Go on"), Option(STOP, "Stop here", "players see the calendar stop on that day")]
    if moment.hidden and isinstance(moment.subject, Misfortune):
        options.append(Option(SHOW, "Stop and show it", "players learn of it, with one step left"))
    if moment.hidden and form.veiled:  # its day would give its pace away
        context = "On the way, something behind the veil calls for you; v shows it."
    else:
        context = f"In {count(moment.wait, 'day')}, on {dates.date(state, state.day + moment.wait)}, {moment.text}."
    return form.ask(Question(_key(moment), "then", options=options, context=[context], peekable=True))


def _days_to_arrival(form: Form, answer: str) -> int | None:
    """The days until the journey ends, if the GM wants time to stop for that.

    The question is asked however far off the arrival is, or being asked would tell onlookers that it is near.
    """
    away = phases.journey(form.unveiled)
    if away is None or (due := kind_of(away).due_day(away)) is None:
        return None
    if answer != ARRIVAL:
        options = [
            Option(ARRIVAL, "Arrive", "time stops on that day"),
            Option(GO_ON, "Go on", "it waits, using stores"),
        ]
        context = [f"{label(form.state, away)} may or may not end on the way."]
        if form.ask(Question("+arrival", "if it does", options=options, context=context, peekable=True)) == GO_ON:
            return None
    return max(due - form.state.day, 0)


def _arrival(form: Form) -> Command:
    """The command that ends the journey, with whatever its outcome leaves to the GM."""
    away = phases.journey(form.unveiled)
    assert away
    command = resolve(ID(away.number))
    for field in kind_of(away).choices(form.unveiled, away, command):
        command = given(command, field, form.ask(question_for(form.state, field, command)))
    return command


def _pass(form: Form, days: int, ending: Callable[[], list[Command]], wanted: int | None) -> Result:
    """Ask about each moment in the coming days, and commit those that pass.

    `wanted` is the length that the GM named, of which a stop leaves the rest to be offered. It is never a secret one.
    """
    truth, before, passed = form.unveiled, list[Command](), list[str]()
    while True:
        decisions = (moment for moment in calendar.ahead(truth, days) if moment.decision and moment.wait)
        moment = next((moment for moment in decisions if _key(moment) not in passed), None)
        if moment is None:
            return form.commit(*before, *ending())
        passed.append(_key(moment))
        subject, stop = moment.subject, _advance(moment.wait, wanted)
        if isinstance(subject, Endeavour):
            form.unveiled = truth
            pause = running_prompts(subject).pause(form, subject, stop, _key(moment))
            before += pause.before
            if pause.stop_with:
                return form.commit(*before, stop, pause.stop_with, then=pause.then)
            for command in pause.before:
                truth = suppose(truth, command).state
        elif moment.wait < days or isinstance(subject, Reminder) or moment.hidden:
            choice = _ask_at(form, moment)
            showing = [misfortune(MISFORTUNE_NAME(subject.name), HIDDEN(False))] if choice == SHOW else []
            if choice != GO_ON:
                return form.commit(*before, stop, *showing)


def _advance(days: int, wanted: int | None) -> Command:
    return advance(DAYS(days), LEFT(wanted - days or None if wanted else None))


def pass_time(form: Form) -> Result:
    phases.ADVANCE.check(form.state)
    form.title = "Pass time"
    instead = [choice for hooks in prompt_hooks(form.state) for choice in hooks.before_time(form.state)]
    if form.answers.get(LENGTH) == ARRIVAL and not phases.journey(form.state):  # someone else has ended it
        del form.answers[LENGTH]
    answer = _ask_length(form, [option for option, _ in instead])
    for option, flow in instead:
        if option.value == answer:
            return Open(flow)
    typed = None if answer in (USUAL, ARRIVAL) else DAYS.parse(answer)
    wanted = None if answer == ARRIVAL else typed or calendar.usual_days(form.state)
    wait = _days_to_arrival(form, answer)
    if wanted is not None and (wait is None or wait > wanted):
        return _pass(form, wanted, lambda: [advance(DAYS(typed))], wanted)
    assert wait is not None
    return _pass(form, wait, lambda: [*([_advance(wait, wanted)] if wait else []), _arrival(form)], wanted)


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


def _reminders_passed(form: Form, days: int) -> list[str]:
    due = _reminders_within(form, days) if days else []
    if due and form.veiled:
        return ["A reminder fell due in those days. Afterwards, P and then v shows it."]
    return [f"A reminder fell due in those days: {reminder.name}" for reminder in due]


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
    story = question_for(state, STORY.but(help="what happened; the recap opens with it"), end)
    story.context = _reminders_passed(form, end.get(MISSION_DAYS, 0))
    story.preview = lambda text: [text] if len(text) > SEEN_AS_TYPED else []
    return given(end, STORY, form.ask(story))


def leave_reminder(form: Form) -> Result:
    form.title = "A secret reminder"
    start = given(reminder(), WORDS, form.ask(question_for(form.state, WORDS, reminder(), new=True)))
    if REMINDERS.find(form.unveiled, start[WORDS]):  # or this would move it
        raise Refusal("a reminder behind the veil has those words; V shows it")
    question = length("+when", "in", [Option(str(dates.MONTH), "A month")], ("day", "month"), until=form.state)
    usual = [Option(str(dates.MONTH), "Every month"), Option(str(dates.WEEK), "Every week"), Option("0", "Never")]
    question.extras = [Option("repeats", detour=length("+every", "repeats", usual, ("day", "month")))]
    every = EVERY.parse(form.answers.get("+every", "0"))
    then = f", and then every {count(every, 'day')}" if every else ""
    question.preview = lambda days: [f"On {dates.date(form.state, form.state.day + DAYS.parse(days))}{then}"]
    return form.commit(given(start, DAYS, form.ask(question)).but(EVERY(every or None)))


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


def mission_flow(state: State) -> Flow:
    """The prompt that starts or ends a mission, chosen now so that another GM's `m` cannot turn one into the other."""
    return _end_mission if state.phase is Phase.MISSION else _start_mission
