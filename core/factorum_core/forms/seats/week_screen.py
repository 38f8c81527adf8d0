"""The GM's one screen of the players: who is done, what needs a ruling, and opening the week."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from factorum_core.common import handed_rolls
from factorum_core.common.proposals import Waiting, as_it_stands, of_character, yet_to_agree
from factorum_core.common.roll import final_wanted
from factorum_core.common.week import DEADLINE, OPEN, STEP, deadline, opening_obstacle, still_to_answer, week
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import with_details
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms.fill import given, question_for
from factorum_core.forms.form import Form, Option
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.forms.seats.seat_rolls import rolls_to_hand
from factorum_core.forms.seats.sifting import reasons_to_hear, reserve, sift
from factorum_core.language.spelling import spell
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import count, listing

OPENING = Option("+open", "Open the week", "what needs no ruling is accepted, and players roll their own dice")
CLOSING = Option("+close", "Close the week", "time passes, and rewards land")
REMINDER = Option("+remind", "Copy a reminder for the chat")
CHOICE = "+players"
TO_ANSWER = "Still to answer"

Rows = list[tuple[Option, Waiting]]


class Batch(NamedTuple):
    """One undo step, whose first lines accept the proposals with these keys."""

    keys: tuple[str, ...]
    lines: tuple[str, ...]


def proposer(state: State, proposal: Waiting) -> str:
    who = CHARACTERS.by_id(state, proposal.proposed.character)
    return who.name if who else "Someone who has gone"


def _titled(state: State, proposal: Waiting) -> str:
    return f"{proposer(state, proposal)}: {proposal.label}"


def _awaited(form: Form, waiting: Sequence[Waiting]) -> dict[str, list[Character]]:
    """The characters whom the week waits for, under what they have still to do."""
    state, party = form.state, sheets.party(form.state)
    invited = [who for proposal in waiting for who in yet_to_agree(state, proposal)]
    keys = {proposal.key for proposal in waiting}
    rolling = {who for e in phases.waiting_rolls(state) for who in handed_rolls.yet_to_roll(form.handed, e)}
    rolling.update(roll.character for roll in form.handed if roll.dice is None and roll.ruled and roll.proposal in keys)
    rolling.update(who for e in state.endeavours if final_wanted(state, e) for who in e.members)
    awaited = {
        TO_ANSWER: still_to_answer(state),
        "Still to agree or decline": [who for who in party if who.id in state.week.done and who in invited],
        "Still to roll": [who for who in party if who.id in rolling],
    }
    return {heading: people for heading, people in awaited.items() if people}


def reminder(form: Form, waiting: Sequence[Waiting]) -> str:
    """A message for the group's chat that names whom the week waits for."""
    lists = (
        f"{heading}: {listing(who.name for who in people)}." for heading, people in _awaited(form, waiting).items()
    )
    return " ".join([*lists, deadline(form.state)]).rstrip()


def announcement(state: State) -> str:
    """The message for the group's chat when the week opens."""
    return (
        f"The week is open. Open your own link, make your choices, say “I'm done”, and roll. {deadline(state)}".rstrip()
    )


def _roll_call(form: Form, waiting: Sequence[Waiting]) -> Iterator[str]:
    """Who is done and who is not, each with the slots that their proposals leave them; and who has a die to throw."""
    state, awaited = form.state, _awaited(form, waiting)

    def with_slots(who: Character) -> str:
        left = state
        for proposal in of_character(waiting, who.id):
            with suppress(Refusal):
                left = reserve(left, as_it_stands(state, proposal.proposed))
        allowance = rulebook(state).lead.rules.allowance(left, sheets.character_by_id(left, who.id))
        return with_details(who.name, [allowance] if allowance else [])

    if done := [who for who in sheets.party(state) if who.id in state.week.done]:
        yield f"Done: {listing(map(with_slots, done))}."
    for heading, people in awaited.items():
        yield f"{heading}: {listing(with_slots(who) if heading == TO_ANSWER else who.name for who in people)}."


def _row(state: State, proposal: Waiting, note: str) -> tuple[Option, Waiting]:
    """A proposal's row. Its words are given again in full below the list, since a row has room for few."""
    title = _titled(state, proposal)
    return Option(proposal.key, title, note, f"{title} · {note}"), proposal


def _proposals(form: Form, waiting: Sequence[Waiting]) -> tuple[Rows, Rows]:
    """The rows of the proposals that wait for the GM, and of those that wait for a player."""
    state, for_gm, for_players = form.state, Rows(), Rows()
    is_open = state.week.is_open
    reasons = reasons_to_hear(state, waiting, form.handed) if is_open else sift(state, waiting, form.handed).reasons
    for proposal in waiting:
        if note := reasons.get(proposal.key):
            for_gm.append(_row(state, proposal, note))
            continue
        name = proposer(state, proposal)
        if others := yet_to_agree(state, proposal):
            note = f"waits for {listing(who.name for who in others)} to agree"
        elif handed_rolls.for_proposal(form.handed, proposal.key):
            note = f"waits for {name}'s die"
        else:
            note = f"goes ahead when {name} is done" if is_open else "needs no ruling"
        (for_players if is_open else for_gm).append(_row(state, proposal, note))
    return for_gm, for_players


def choose(form: Form, waiting: Sequence[Waiting]) -> Option | Waiting | list[Endeavour]:
    """Ask what to do: one of this module's options, a proposal to hear, or rolls to hand over."""
    state, (for_gm, for_players) = form.state, _proposals(form, waiting)
    obstacle, own = opening_obstacle(state), [OPENING]
    form.title = f"{count(len(waiting), 'proposal')} from the players" if waiting else "The players"
    if state.week.is_open:
        form.title, own = " · ".join(filter(None, ["The week", state.week.deadline])), [CLOSING]
        own += [REMINDER] if _awaited(form, waiting) else []
    elif form.answers.get(CHOICE) == CLOSING.value:  # or the same keys would go on to open another
        raise Refusal("the week has been closed meanwhile")
    elif obstacle:
        own = []
    choices: list[tuple[Option, Option | Waiting | list[Endeavour]]] = [
        *rolls_to_hand(form),
        *for_gm,
        *((option, option) for option in own),
        *for_players,
    ]
    if not choices:
        raise Refusal(f"no roll or proposal waits, and no week can open: {obstacle}")
    if [option for option, _ in choices] == [OPENING]:
        return OPENING
    return form.pick(CHOICE, "answer", choices, list(_roll_call(form, waiting)) if state.week.is_open else [])


def open_week(form: Form, waiting: Sequence[Waiting]) -> Batch:
    """The step that opens the week, and accepts whatever has already been sent that needs no ruling and no die."""
    if reason := opening_obstacle(form.state):
        raise Refusal(reason)
    sifted, form.title = sift(form.state, waiting, form.handed), OPENING.label
    sound = sifted.without_die
    question = question_for(form.state, DEADLINE, week())
    question.context = ["Players choose, shop and roll without you. You get a message for the chat."]
    question.context += [line for hooks in prompt_hooks(form.state) for line in hooks.warnings(form.state, week)]
    if sound:
        question.context.append(f"It accepts {listing(_titled(form.state, it) for it in waiting if it.key in sound)}.")
    opening = given(week(STEP(OPEN)), DEADLINE, form.ask(question))
    return Batch(tuple(sound), tuple(map(spell, [*sound.values(), opening])))
