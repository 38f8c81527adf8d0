"""Starting and editing a misfortune, within the rules or over them."""

from factorum_core import effects, house, misfortunes
from factorum_core.engine.commands import Command, Verb, assign
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Die, Flag, Name, Number, Ref
from factorum_core.model.log import Topic
from factorum_core.model.state import Filled, Misfortune, Spiral, State
from factorum_core.model.text import count, find

MAX_LOSS = 999


def _is_new(state: State, given: Filled) -> bool:
    return find(state.misfortunes, given.get(NAME) or "") is None


NAME = Name("name", "the misfortune", ref=Ref.MISFORTUNE, required=True)
LIMIT = Number("limit", "the loss at which it turns permanent", high=MAX_LOSS, ask=_is_new, insist=True)
LOSS = Number("loss", "its loss now", high=MAX_LOSS)
START = Die(
    "start",
    "a new one's first loss; left out, the program rolls 1d5",
    high=5,
    ask=lambda state, given: _is_new(state, given) and LOSS not in given,
)
EVERY = Number(
    "every", "days between its steps, 0 for by hand only; by default the house figure", high=house.MISFORTUNE_EVERY.high
)
HIDDEN = Flag("hidden", "it grows unseen and costs nothing until shown", ask=_is_new)
OPEN = Flag("open", "players see the whole clock")
ENDED = Choice("state", "ended, if the party dealt with it in person", among=(Spiral.ENDED.value,))
ELAPSED = Number("elapsed", "days already gone of its current step", high=EVERY.high)
COUNTED = Flag("counted", "a new one's loss is already off the Profit Factor that was entered")
ANY_STATE = Choice("state", "its state", among=tuple(each.value for each in Spiral if each is not Spiral.LOCKED))


def _start(turn: Turn, command: Command) -> None:
    state, limit = turn.state, command[LIMIT]
    if command[HIDDEN] and command[COUNTED]:
        raise Refusal("a hidden misfortune costs nothing until it is shown, so it cannot be counted already")
    if LOSS in command:
        loss = command[LOSS]
        if loss > limit:
            raise Refusal(f"loss must be from 0 to the limit of {limit}")
    else:
        loss = command.get(START) or max(min(turn.roller(START.high), limit - 1), 1)
        turn.rolled[START] = loss
        if loss >= limit:
            raise Refusal(f"limit must be higher than the starting loss of {loss}")
    every = command[EVERY] if EVERY in command else state.house[house.MISFORTUNE_EVERY]
    new = Misfortune(command[NAME], limit=limit, every=every, hidden=command[HIDDEN], open=command[OPEN])
    new.elapsed, new.loss = command.get(ELAPSED) or 0, loss if command[COUNTED] else 0
    state.misfortunes.append(new)
    clause = misfortunes.set_loss(turn, new, loss)
    turn.say(Topic.MISFORTUNE, f"Misfortune strikes: {new.name}, at {misfortunes.told(new)}{clause}", secret=new.hidden)
    _end_or_settle(turn, new, command)


def _end_or_settle(turn: Turn, misfortune: Misfortune, command: Command) -> None:
    if command.get(ENDED) == Spiral.ENDED:
        misfortune.state = Spiral.ENDED
        text = f"{misfortune.name} is put to rest, leaving {misfortunes.told(misfortune)}"
        turn.say(Topic.MISFORTUNE, text, secret=misfortune.hidden)
    misfortunes.settle(turn, misfortune)


def _edit(turn: Turn, misfortune: Misfortune, command: Command, how: str) -> None:
    name, loss = misfortune.name, command.get(LOSS, misfortune.loss)
    repaced = assign(misfortune, command, LIMIT, EVERY, ELAPSED)
    if loss > (misfortune.limit or 0):
        raise Refusal(f"the loss of {name} cannot be above its limit: {loss} against {misfortune.limit}")
    if repaced:
        pace = f"1 every {count(misfortune.every, 'day')}" if misfortune.every else "by hand only"
        turn.say(
            Topic.MISFORTUNE,
            f"The clock of {name} is reset{how}: it grows {pace}, to a limit of {misfortune.limit}",
            secret=misfortune.hidden or not misfortune.open,
        )
    if LOSS in command:
        clause = misfortunes.set_loss(turn, misfortune, loss)
        turn.say(
            Topic.MISFORTUNE,
            f"{name} now stands at {misfortunes.told(misfortune)}{how}{clause}",
            secret=misfortune.hidden,
        )


def _show(turn: Turn, misfortune: Misfortune) -> None:
    """Its whole loss lands, and it goes to the end of the list, so that its place does not tell its age."""
    turn.state.misfortunes.remove(misfortune)
    turn.state.misfortunes.append(misfortune)
    misfortune.hidden = False
    past = {Spiral.PERMANENT: ", and is past mending", Spiral.ENDED: ", though it is over"}.get(misfortune.state, "")
    clause = effects.profit(turn, -misfortune.loss)
    turn.say(Topic.MISFORTUNE, f"{misfortune.name} comes to light at {misfortunes.told(misfortune)}{past}; {clause}")


def misfortune(turn: Turn, command: Command) -> None:
    found = find(turn.state.misfortunes, command[NAME])
    if found is None:
        _start(turn, command)
        return
    if START in command or COUNTED in command:
        raise Refusal(f"{found.name} has already started; change its loss instead")
    if command[HIDDEN] and not found.hidden:
        raise Refusal(f"players have seen {found.name}, so it cannot be hidden again")
    if found.state is not Spiral.SPIRALLING and any(
        field.key in command.values for field in (LOSS, LIMIT, EVERY, ELAPSED, ENDED)
    ):
        raise Refusal(f"{found.name} is {found.state} and cannot be edited; overrule changes it on the record")
    if OPEN in command and command[OPEN] != found.open:
        found.open = command[OPEN]
        turn.say(
            Topic.MISFORTUNE,
            f"The clock of {found.name} is {'laid open' if found.open else 'closed'}",
            secret=found.hidden,
        )
    _edit(turn, found, command, "")
    _end_or_settle(turn, found, command)
    if found.hidden and command.get(HIDDEN) is False:
        _show(turn, found)


def overrule(turn: Turn, command: Command) -> None:
    found = misfortunes.named(turn.state, command[NAME])
    _edit(turn, found, command, " by the GM's ruling")
    room = found.loss != found.limit
    wanted = command.get(ANY_STATE) or (Spiral.SPIRALLING if found.state is Spiral.PERMANENT and room else found.state)
    if wanted == Spiral.SPIRALLING and not room and found.state is not Spiral.SPIRALLING:
        raise Refusal(f"{found.name} is at its limit; raise limit or lower loss for it to spiral again")
    if wanted != found.state:
        found.state = Spiral(wanted)
        turn.say(Topic.MISFORTUNE, f"By the GM's ruling, {found.name} is {found.state}", secret=found.hidden)
    misfortunes.settle(turn, found)


VERBS = (
    Verb(
        "misfortune",
        "Start a spiralling misfortune, or edit, show or end one",
        misfortune,
        'misfortune "Tithe audit" limit=6 start=2',
        (NAME,),
        (LIMIT, START, HIDDEN, EVERY, OPEN, LOSS, ENDED, ELAPSED, COUNTED),
    ),
    Verb(
        "overrule",
        "Edit a misfortune that is locked, permanent or ended",
        overrule,
        'overrule "Tithe audit" loss=1',
        (NAME,),
        (LOSS, LIMIT.but(ask=False), EVERY, ELAPSED, ANY_STATE),
    ),
)
