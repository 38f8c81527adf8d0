"""The campaign's two clocks: days, and missions."""

from factorum_core.common import week
from factorum_core.engine import calendar, phases
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import extend, kept_parts, label, rulebook, worded
from factorum_core.engine.turn import Turn
from factorum_core.model import dates
from factorum_core.model.categories import REMINDERS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Flag, Name, Number, Text
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.state import Phase, Reminder, Stage, State
from factorum_core.model.text import count, listing
from factorum_core.model.wording import Given, Wording

DAYS = Number("days", "days to pass", low=1, high=dates.MAX_DAYS)
WEEKS = Number("weeks", "or weeks", low=1, high=dates.MAX_DAYS // dates.WEEK)
MONTHS = Number("months", "or months, of 30 days", low=1, high=dates.MAX_DAYS // dates.MONTH)
YEARS = Number("years", "or years, of 365¼ days", low=1, high=99)
TO = Name("to", "or up to an Imperial date")
OTHER_LENGTHS = (WEEKS, MONTHS, YEARS, TO.but(help="or on an Imperial date"))  # of a wait, beside its days
STOP = Flag("stop", "stop early on the first day that calls for the GM, which players can see")
LEFT = Number("left", "days more that were wanted, for the dashboard to offer next", high=dates.MAX_DAYS, default=0)
EDGE = Choice("edge", "start or end", among=("start", "end"), required=True)
MISSION_NAME = Name("name", "what the {mission} is called")
MISSION_DAYS = Number("days", "at its end, the days that it took, beyond any already passed", high=dates.MAX_DAYS)
STORY = Text("story", "at its end, what happened, for the recap to open with")
EVERY = Number("every", "days between its repeats, or 0 for none", high=dates.MAX_DAYS, label="repeats")
WORDS = Text("text", "what to be reminded of", category=REMINDERS, required=True, label="reminder")

RECOUNTED = Wording("mission-story", "{story}")
STARTS = Wording(
    "mission-starts", "Downtime {downtime:bare} is over, and {title} begins", recap="{title:capital} begins"
)
ENDS = Wording(
    "mission-ends", "{title:capital} ends{terms}, and downtime {downtime:bare} begins", recap="{title:capital} is over"
)


def length(state: State, given: Filled) -> int | None:
    """The days that a command asks for, in whichever unit it gives them."""
    units = [field.key for field in (DAYS, WEEKS, MONTHS, YEARS, TO) if field.key in given.values]
    if len(units) > 1:
        raise Refusal(f"give {listing(units, 'or')}, not {'both' if len(units) == 2 else 'several'}")
    if TO in given:
        return dates.days_until(state, given[TO])
    if YEARS in given:
        return dates.years_in_days(given[YEARS])
    if MONTHS in given:
        return given[MONTHS] * dates.MONTH
    return given[WEEKS] * dates.WEEK if WEEKS in given else given.get(DAYS)


@verb(
    "Pass time; with no length, what is left of the usual downtime",
    "advance months=3",
    keys=(DAYS, WEEKS, MONTHS, YEARS, TO, STOP, LEFT),
    reveals=True,
)
def advance(turn: Turn, command: Command) -> None:
    state, wanted = turn.state, length(turn.state, command)
    if wanted is None and state.phase is Phase.MISSION:
        raise Refusal(worded(state, "in {a mission}, say how long: days=N or months=N"))
    phases.ADVANCE.make(state)
    wanted = calendar.usual_days(state) if wanted is None else wanted
    days = calendar.until_a_stop(state, wanted) if command[STOP] else wanted
    state.days_left = wanted - days + command[LEFT]
    text = f"Time passes: {dates.span(days)}" if days else _fitted_in(state)
    calendar.pass_days(turn, days)
    turn.say(Topic.TIME, text)


def _fitted_in(state: State) -> str:
    """The entry for an advance of no days, when work falls due within those that the downtime has already taken."""
    work = dict.fromkeys(f"“{label(state, e)}”" for e in phases.short(state, Stage.UNDERWAY))
    return f"The same days leave time for {listing(work)}" if work else "No more time passes"


@verb(
    "Start or end {a mission}",
    "mission start",
    words=(EDGE,),
    keys=(MISSION_NAME, MISSION_DAYS, STORY),
    keys_for=lambda _, command: (MISSION_NAME, MISSION_DAYS, STORY) if command[EDGE] == "end" else (MISSION_NAME,),
)
def mission(turn: Turn, command: Command) -> None:
    state, starting = turn.state, command[EDGE] == "start"
    if days := command.get(MISSION_DAYS):
        phases.END_MISSION.check(state)
        phases.ADVANCE.check(state)
        calendar.pass_days(turn, days)
        turn.say(Topic.TIME, f"Time passes: {dates.span(days)}")
    (phases.START_MISSION if starting else phases.END_MISSION).make(state)
    state.mission = command.get(MISSION_NAME, state.mission)
    calendar.mark_time(state)
    state.days_left = 0
    if starting:
        _start_mission(turn)
    else:
        _end_mission(turn, command)


def _naming(state: State) -> dict[str, Given]:
    """The figures by which an entry names the mission that is under way."""
    title = worded(state, "the {mission}")
    return {"title": f"{title} “{state.mission}”" if state.mission else title, "mission": state.mission}


def _start_mission(turn: Turn) -> None:
    state = turn.state
    week.close(state)
    turn.say(Topic.MISSION, STARTS(downtime=state.downtime, **_naming(state)))
    for hooks in rulebook(state).parts(Hooks):
        hooks.mission_started(turn)


def _end_mission(turn: Turn, command: Command) -> None:
    state = turn.state
    if STORY in command:
        turn.say(Topic.NOTE, RECOUNTED(story=command[STORY]))
    terms = "".join(f", {clause}" for clause in extend(turn, command))
    turn.say(Topic.MISSION, ENDS(terms=terms, downtime=state.downtime + 1, **_naming(state)))
    for hooks in rulebook(state).parts(Hooks):
        hooks.mission_ended(turn, command)
    for hooks in kept_parts(state, Hooks):
        hooks.lapse(state)
    state.downtime += 1
    state.missions_ended += 1
    state.days_spent, state.mission = 0, ""
    for e in state.endeavours:
        if e.missions:
            e.missions -= 1
            e.stage = e.stage if e.missions else Stage.DUE


@verb(
    "Leave yourself a secret reminder, for passing time to raise",
    'reminder "The tithe fleet arrives" months=3',
    words=(WORDS,),
    keys=(DAYS.but(help="in so many days"), *OTHER_LENGTHS, EVERY),
)
def reminder(turn: Turn, command: Command) -> None:
    state, words, wait = turn.state, command[WORDS], length(turn.state, command)
    found = REMINDERS.find(state, words)
    if wait is None and EVERY in command:
        wait = found.day - state.day if found else command[EVERY]
    if not wait:
        raise Refusal("say when, after today: days=N, weeks=N, months=N, years=N, to=DATE or every=N")
    if found is None:
        state.reminders.append(found := Reminder(turn.new_id(REMINDERS, words), words, 0))
    found.day, found.every = state.day + wait, command.get(EVERY, found.every)
    repeats = f", and every {count(found.every, 'day')} after" if found.every else ""
    turn.say(Topic.NOTE, f"A reminder is left for {dates.date(state, found.day)}{repeats}: {found.name}", secret=True)
