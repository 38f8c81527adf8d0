"""Starting and editing a misfortune, within the rules or over them."""

from factorum_core.common import effects
from factorum_core.engine import house, misfortunes
from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.game import ClockRules
from factorum_core.engine.misfortunes import say, told
from factorum_core.engine.rulebook import Rulebook, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import FACTIONS, MISFORTUNES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Choice, Die, Fields, Flag, Name, Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.state import Misfortune, Spiral, State
from factorum_core.model.text import count, find
from factorum_core.model.wording import Clause, News, Wording

MAX_LOSS = 999


def _is_new(state: State, given: Filled) -> bool:
    return find(state.misfortunes, given.get(NAME, "")) is None


NAME = Name("name", "the misfortune", category=MISFORTUNES, required=True)
LIMIT = Number("limit", "the loss at which it is {full}", high=MAX_LOSS, ask=_is_new, insist=True)
LOSS = Number("loss", "its loss now", high=MAX_LOSS)
START = Die(
    "start",
    "a new one's first loss",
    left_out="the program rolls 1d5",
    label="starts at",
    high=5,
    ask=lambda state, given: _is_new(state, given) and LOSS not in given,
)
EVERY = Number(
    "every",
    "days between its steps, or 0 for by hand only",
    left_out="the usual pace",
    label="pace",
    high=house.MISFORTUNE_EVERY.high,
)
HIDDEN = Flag("hidden", "it grows unseen and costs nothing until shown", ask=_is_new)
OPEN = Flag("open", "players see the whole clock")
RIVAL = Name("rival", "the faction whose plan it is, which makes it cost nothing", category=FACTIONS)
ENDED = Choice("state", "ended, if the party dealt with it in person", among=(Spiral.ENDED.value,))
ELAPSED = Number("elapsed", "days already gone of its current step", high=EVERY.high)
ANY_STATE = Choice("state", "its state", among=tuple(spiral.value for spiral in Spiral if spiral is not Spiral.LOCKED))


PLAIN: dict[str, AnyField] = {
    LIMIT.key: LIMIT.but(help="the count at which it is full"),
    LOSS.key: LOSS.but(help="how far it has filled", label="count"),
    START.key: START.but(help="a new one's first count", left_out="the program rolls 1d5"),
    RIVAL.key: RIVAL.but(help="the faction whose plan it is"),
    HIDDEN.key: HIDDEN.but(help="it fills unseen until it is shown"),
}

ENTERED = Wording("misfortune-entered", "An old misfortune is entered in the record: {who}, at {extent}")
STRIKES = Wording("misfortune-strikes", "Misfortune strikes: {who}, at {extent}{cost}", news=News("misfortune"))
PLOTS = Wording("rival-plots", "A plan of {rival:the} is afoot: {who}, at {extent}", news=News("rival"))
WHOSE_PLAN = Wording("whose-plan", "is the plan of {rival:the}")
COMES_TO_LIGHT = Wording("comes-to-light", "comes to light at {extent}{past}{cost}", news=News("misfortune"))
PAST_MENDING = Wording("past-mending", ", and is past mending")
ALREADY_OVER = Wording("already-over", ", though it is over")
STANDS = Wording("misfortune-stands", "now stands at {extent}{how}{cost}")
RESET = Wording("clock-reset", "The clock of {who} is reset{how}: it grows {pace}, to a limit of {limit}")
BY_RULING = Wording("by-ruling", " by the GM's ruling")
RULED = Wording("misfortune-ruled", "By the GM's ruling, {who} is {state}")
LAID_OPEN = Wording("clock-opened", "The clock of {who} is laid open")
CLOSED = Wording("clock-closed", "The clock of {who} is closed")
PUT_TO_REST = Wording("put-to-rest", "is put to rest, leaving {extent}")


def is_plain(book: Rulebook) -> bool:
    """Whether a clock only fills, and costs nothing."""
    return not book.parts(ClockRules)


def reworded(state: State, *fields: AnyField) -> Fields:
    """The fields in the words that suit the campaign's clocks."""
    return tuple(PLAIN.get(field.key, field) for field in fields) if is_plain(rulebook(state)) else fields


def measure(state: State) -> str:
    return "count" if is_plain(rulebook(state)) else "loss"


def _first_loss(turn: Turn, command: Command) -> int:
    limit = command[LIMIT]
    if LOSS in command:
        if command[LOSS] > limit:
            raise Refusal(f"{measure(turn.state)} must be from 0 to the limit of {limit}")
        return command[LOSS]
    loss = turn.rolled[START] = command.get(START) or max(min(turn.roller(START.high), limit - 1), 1)
    if loss >= limit:
        raise Refusal(f"limit must be higher than the starting {measure(turn.state)} of {loss}")
    return loss


def _meet_rival(turn: Turn, plan: Misfortune) -> Link | None:
    """List the faction behind a plan that players can see, and return the plan's link to it."""
    if not plan.hidden and (name := misfortunes.rival(turn.state, plan)):
        faction = effects.encounter(turn, name)
        plan.rival = Link(faction.name, faction.id)
    return plan.rival


def start(turn: Turn, command: Command) -> None:
    state, name, loss = turn.state, command[NAME], _first_loss(turn, command)
    new = Misfortune(turn.new_id(MISFORTUNES, name), name, limit=command[LIMIT], hidden=command[HIDDEN])
    new.every = command.get(EVERY, state.house[house.MISFORTUNE_EVERY])
    new.elapsed, new.open = command.get(ELAPSED, 0), command[OPEN]
    state.misfortunes.append(new)
    if RIVAL in command:
        new.loss, new.rival = loss, FACTIONS.link(state, command[RIVAL])
        say(turn, new, PLOTS(rival=_meet_rival(turn, new), extent=told(state, new)))
    elif rulebook(state).clocks.enter_as_old(state, new, loss, command):
        new.loss = loss
        say(turn, new, ENTERED(extent=told(state, new)))
    else:
        cost = misfortunes.set_loss(turn, new, loss)
        say(turn, new, STRIKES(extent=told(state, new), cost=cost))
    _end_or_settle(turn, new, command)


def _end_or_settle(turn: Turn, found: Misfortune, command: Command) -> None:
    if command.get(ENDED) == Spiral.ENDED:
        misfortunes.set_state(turn.state, found, Spiral.ENDED)
        say(turn, found, PUT_TO_REST(extent=told(turn.state, found)))
    misfortunes.settle(turn, found)


def _edit(turn: Turn, found: Misfortune, command: Command, how: Clause | None = None) -> None:
    name, loss = found.name, command.get(LOSS, found.loss)
    reset = assign(found, command, LIMIT, EVERY, ELAPSED)
    if command.get(EVERY) and ELAPSED not in command:  # a quicker pace never charges for days already gone
        found.elapsed = min(found.elapsed, found.every - 1)
    if loss > (found.limit or 0):
        raise Refusal(f"the {measure(turn.state)} of {name} cannot be above its limit: {loss} against {found.limit}")
    if reset:
        pace = f"1 every {count(found.every, 'day')}" if found.every else "by hand only"
        what = RESET(how=how, pace=pace, limit=found.limit)
        turn.say(Topic.MISFORTUNE, what, found, about=found, secret=found.hidden or not found.open)
    if LOSS in command:
        cost = misfortunes.set_loss(turn, found, loss)
        say(turn, found, STANDS(extent=told(turn.state, found), how=how, cost=cost))


def _show(turn: Turn, found: Misfortune) -> None:
    """Show a hidden misfortune. Its whole loss lands, and it goes last, so that its place does not tell its age."""
    turn.state.misfortunes.remove(found)
    turn.state.misfortunes.append(found)
    loss, found.loss, found.hidden = found.loss, 0, False
    misfortunes.set_state(turn.state, found, found.state)  # if it is over, it now takes its place among the finished
    cost = misfortunes.set_loss(turn, found, loss)
    past = {Spiral.PERMANENT: PAST_MENDING(), Spiral.ENDED: ALREADY_OVER()}.get(found.state)
    say(turn, found, COMES_TO_LIGHT(extent=told(turn.state, found), past=past, cost=cost))
    if found.rival:
        wording = misfortunes.PLAN_DONE if found.state is Spiral.PERMANENT else WHOSE_PLAN
        say(turn, found, wording(rival=_meet_rival(turn, found)))


@verb(
    "Start a misfortune, or edit, show or end one",
    'misfortune "Tithe audit" limit=6 start=2',
    words=(NAME,),
    keys=lambda state: (
        reworded(state, LIMIT, START, HIDDEN, EVERY, OPEN, RIVAL, LOSS, ENDED, ELAPSED) + rulebook(state).clocks.keys
    ),
)
def misfortune(turn: Turn, command: Command) -> None:
    found = find(turn.state.misfortunes, command[NAME])
    if found is None:
        start(turn, command)
        return
    if any(field in command for field in (START, *rulebook(turn.state).clocks.keys)):
        raise Refusal(f"{found.name} has already started; change its loss instead")
    if command[HIDDEN] and not found.hidden:
        raise Refusal(f"players have seen {found.name}, so it cannot be hidden again")
    edits = any(field.key in command.values for field in (LOSS, LIMIT, EVERY, ELAPSED, ENDED))
    if edits and found.state is not Spiral.SPIRALLING:
        now = state_word(turn.state, found)
        raise Refusal(f"{found.name} is {now} and cannot be edited; overrule changes it on the record")
    if RIVAL in command:
        if not found.rival:
            raise Refusal(f"{found.name} did not start as a rival's plan; remove it, and enter it again with rival=")
        found.rival = FACTIONS.link(turn.state, command[RIVAL])
        say(turn, found, WHOSE_PLAN(rival=_meet_rival(turn, found)))
    if OPEN in command and command[OPEN] != found.open:
        found.open = command[OPEN]
        say(turn, found, LAID_OPEN() if found.open else CLOSED())
    _edit(turn, found, command)
    _end_or_settle(turn, found, command)
    if found.hidden and command.get(HIDDEN) is False:
        _show(turn, found)


@verb(
    "Edit a misfortune that has stopped growing",
    'overrule "Tithe audit" loss=1',
    words=(NAME,),
    keys=lambda state: tuple(field.but(ask=False) for field in reworded(state, LOSS, LIMIT, EVERY, ELAPSED, ANY_STATE)),
)
def overrule(turn: Turn, command: Command) -> None:
    found = MISFORTUNES.named(turn.state, command[NAME])
    _edit(turn, found, command, BY_RULING())
    room = found.loss != found.limit
    wanted = command.get(ANY_STATE) or (Spiral.SPIRALLING if found.state is Spiral.PERMANENT and room else found.state)
    if wanted == Spiral.SPIRALLING and not room and found.state is not Spiral.SPIRALLING:
        raise Refusal(
            f"{found.name} is at its limit; raise limit or lower {measure(turn.state)} for it to spiral again"
        )
    if wanted != found.state:
        misfortunes.set_state(turn.state, found, Spiral(wanted))
        say(turn, found, RULED(state=state_word(turn.state, found)))
    misfortunes.settle(turn, found)


def state_word(state: State, found: Misfortune) -> str:
    return misfortunes.rules(state, found).full if found.state is Spiral.PERMANENT else found.state.value
