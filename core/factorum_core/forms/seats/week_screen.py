"""The GM's one screen of the players: who is done, what needs a ruling, and opening the week."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from factorum_core.common import handed_rolls
from factorum_core.common.proposals import Waiting, as_it_stands, of_character, yet_to_agree
from factorum_core.common.week import DEADLINE, OPEN, STEP, opening_obstacle, still_to_answer, week
from factorum_core.engine import sheets
from factorum_core.engine.commands import with_details
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms.fill import given, question_for
from factorum_core.forms.form import Form, Option
from factorum_core.forms.seats.seat_rolls import rolls_to_hand
from factorum_core.forms.seats.sifting import reserve, sift
from factorum_core.language.spelling import spell
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import capital, count, listing

OPENING = Option("+open", "Open the week", "what needs no ruling is accepted, and players roll their own dice")
CLOSING = Option("+close", "Close the week", "passes time, and hands out the rewards")
REMINDER = Option("+remind", "Copy a reminder for the chat")

Rows = list[tuple[Option, Waiting]]


class Batch(NamedTuple):
    """One undo step, whose first lines accept the proposals with these keys."""

    keys: tuple[str, ...]
    lines: tuple[str, ...]


def titled(state: State, proposal: Waiting) -> str:
    who = CHARACTERS.by_id(state, proposal.proposed.character)
    return f"{who.name}: {proposal.label}" if who else proposal.label


def _roll_call(state: State, waiting: Sequence[Waiting]) -> Iterator[str]:
    """Who is done and who is not, each with the slots that their proposals leave them."""

    def slots_left(who: Character) -> str:
        left = state
        for proposal in of_character(waiting, who.id):
            with suppress(Refusal):
                left = reserve(left, as_it_stands(state, proposal.proposed))
        return rulebook(state).lead.rules.allowance(left, sheets.character_by_id(left, who.id))

    def named(people: list[Character]) -> str:
        return listing(with_details(who.name, list(filter(None, [slots_left(who)]))) for who in people)

    if state.week.is_open:
        silent = still_to_answer(state)
        if done := [who for who in sheets.party(state) if who not in silent]:
            yield f"Done: {named(done)}."
        yield f"Still to answer: {named(silent)}." if silent else "Everyone is done."


def _proposals(form: Form, waiting: Sequence[Waiting]) -> tuple[Rows, Rows]:
    """The rows of the proposals that wait for the GM, and of those that wait for a player."""
    state, for_gm, for_players = form.state, Rows(), Rows()
    reasons = sift(state, waiting, form.handed).reasons
    for proposal in waiting:
        reason = reasons.get(proposal.key, "")
        has_die = handed_rolls.for_proposal(form.handed, proposal.key)
        note = reason or ("waits for its player's die" if has_die else "needs no ruling")
        option = Option(proposal.key, titled(state, proposal), note, f"{capital(note)}. {proposal.proposed.line}")
        is_players = state.week.is_open and (not reason or yet_to_agree(state, proposal))
        (for_players if is_players else for_gm).append((option, proposal))
    return for_gm, for_players


def choose(form: Form, waiting: Sequence[Waiting]) -> Option | Waiting | list[Endeavour]:
    """Ask what to do: one of this module's options, a proposal to hear, or rolls to hand over."""
    state, (for_gm, for_players) = form.state, _proposals(form, waiting)
    obstacle, own = opening_obstacle(state), [OPENING]
    form.title = f"{count(len(waiting), 'proposal')} from the players" if waiting else "The players"
    if state.week.is_open:
        form.title, own = " · ".join(filter(None, ["The week", state.week.deadline])), [CLOSING]
        own += [REMINDER] if still_to_answer(state) else []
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
    return form.pick("+players", "answer", choices, list(_roll_call(state, waiting)))


def open_week(form: Form, waiting: Sequence[Waiting]) -> Batch:
    """The step that opens the week, and accepts whatever has already been sent that needs no ruling and no die."""
    if reason := opening_obstacle(form.state):
        raise Refusal(reason)
    sifted, form.title = sift(form.state, waiting, form.handed), OPENING.label
    sound = {key: command for key, command in sifted.sound.items() if key not in sifted.with_die}
    question = question_for(form.state, DEADLINE, week())
    question.context = ["Players choose, shop and roll without waiting for you. You get a message for the chat."]
    if sound:
        question.context.append(f"It accepts {listing(titled(form.state, it) for it in waiting if it.key in sound)}.")
    opening = given(week(STEP(OPEN)), DEADLINE, form.ask(question))
    return Batch(tuple(sound), tuple(map(spell, [*sound.values(), opening])))
