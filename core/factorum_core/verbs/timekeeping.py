"""The two clocks, days and missions, and the boons that last between them."""

from factorum_core import boons, sheets
from factorum_core.endeavours.background import DAYS, MONTHS, length
from factorum_core.engine import calendar, phases
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.turn import Turn
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import WHO, Choice, Flag, Name, Offer
from factorum_core.model.log import Topic
from factorum_core.model.state import Boon, Filled, Phase, Stage, State
from factorum_core.model.text import capital, count, listing, same
from factorum_core.views import briefing


def _holders(state: State, _: Filled) -> list[Offer]:
    return [*(Offer(each.name) for each in state.characters), Offer(sheets.PARTY)]


STOP = Flag("stop", "stop early when a report falls due or a misfortune is one step from permanent")
EDGE = Choice("edge", "start or end", among=("start", "end"), required=True)
KEEP = Flag("keep", "at its end, keep unspent boons for a mission that follows at once")
HOLDER = WHO.but(help="the character, or party", offers=_holders)
BOON = Choice("kind", "the kind of boon", among=tuple(boons.BOONS), required=True)
SUBJECT = Name("subject", "its skill, faction, weapon, area or expert")


def advance(turn: Turn, command: Command) -> None:
    state, wanted = turn.state, length(command)
    if wanted is None and state.phase is Phase.MISSION:
        raise Refusal("in a mission, say how long: days=N or months=N")
    phases.make(state, "advance")
    wanted = calendar.usual_days(state) if wanted is None else wanted
    days = calendar.until_a_decision(state, wanted) if command[STOP] else wanted
    state.days_left = wanted - days
    calendar.pass_days(turn, days)
    turn.say(Topic.TIME, f"Time passes: {dates.span(days)}" if days else "The same days see more work done")


def mission(turn: Turn, command: Command) -> None:
    phases.make(turn.state, f"mission {command[EDGE]}")
    calendar.mark_time(turn.state)
    turn.state.days_left = 0
    if command[EDGE] == "end":
        _end_mission(turn, keep=command[KEEP])
        return
    turn.say(Topic.MISSION, f"Downtime {turn.state.downtime} is over, and the mission begins")
    for page in briefing.briefing(turn.state):
        if page.boons:
            carried = listing(boons.words(page.boons))
            turn.say(Topic.BRIEFING, f"{page.title} goes in with {carried}", who=[page.who.name] if page.who else [])


def _end_mission(turn: Turn, *, keep: bool) -> None:
    state, lapsed = turn.state, []
    for page in briefing.briefing(state, everyone=True):
        holder, left = page.who or state, sheets.unspent(page.boons)
        stay = keep or (page.who is not None and page.who.status == "absent")
        holder.boons = left if stay else []
        if left and not stay:
            lapsed.append(f"{page.title} no longer has {listing(boons.words(left), 'or')}")
    turn.say(
        Topic.MISSION, f"The mission ends{', its boons kept' if keep else ''}, and downtime {state.downtime + 1} begins"
    )
    for text in lapsed:
        turn.say(Topic.BOON, text)
    state.downtime += 1
    state.days_spent = 0
    for who in state.characters:
        who.slots_spent = who.slots_now = 0
        who.last_plans, who.plans = who.plans or who.last_plans, []
    for e in state.endeavours:
        if e.missions:
            e.missions -= 1
            e.stage = e.stage if e.missions else Stage.DUE


def spendable(held: list[Boon]) -> list[Boon]:
    return [boon for boon in sheets.unspent(held) if boons.BOONS[boon.kind].single_use]


def spend(turn: Turn, command: Command) -> None:
    holder, kind = sheets.boon_holder(turn.state, command[HOLDER]), command[BOON]
    name = "the party" if isinstance(holder, State) else holder.name
    phases.make(turn.state, "spend")
    if not boons.BOONS[kind].single_use:
        raise Refusal(f"a {kind} boon is not spent: it lasts the whole mission")
    subject = SUBJECT.but(ref=boons.BOONS[kind].about).parse(command[SUBJECT]) if SUBJECT in command else None
    for boon in spendable(holder.boons):
        if boon.kind == kind and (subject is None or same(boon.subject, subject)):
            boon.spent = True
            turn.say(
                Topic.BOON, capital(f"{name} spends {boons.word(boon)}"), who=[] if holder is turn.state else [name]
            )
            return
    left = count(len(spendable(holder.boons)), "boon")
    raise Refusal(f"{name} has no {kind} boon{f' for {subject}' if subject else ''} among {left} left to spend")


VERBS = (
    Verb(
        "advance",
        "Pass time; with no length, what is left of the usual downtime",
        advance,
        "advance months=3 stop=yes",
        keys=(DAYS.but(help="days to pass"), MONTHS.but(help="or months, of 30 days"), STOP),
    ),
    Verb(
        "mission",
        "Start or end a mission",
        mission,
        "mission start",
        words=(EDGE,),
        keys=(KEEP,),
        keys_for=lambda _, command: (KEEP,) if command[EDGE] == "end" else (),
    ),
    Verb(
        "spend",
        "Spend a single-use boon in a mission",
        spend,
        "spend Vex advantage Stealth",
        words=(HOLDER, BOON, SUBJECT),
    ),
)
