"""The GM hearing the whole table: who has answered, which proposals are sound, and what the silent did last time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from factorum_core.common import handed_rolls
from factorum_core.common.declare import declare
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting, as_it_stands, player_fields, yet_to_agree
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of
from factorum_core.forms.choosing import action_for
from factorum_core.forms.fill import field_label
from factorum_core.forms.form import Form, Option
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.language.spelling import spell
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import MissingSkill, Refusal, Unmet
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, listing


class Batch(NamedTuple):
    """One undo step. Its first lines are the proposals with these keys, and any others are for the silent."""

    keys: tuple[str, ...]
    lines: tuple[str, ...]


class Sifted(NamedTuple):
    sound: dict[str, Command]  # by key
    reasons: dict[str, str]  # why each of the others is not
    state: State  # as the sound ones would leave it


def _accepted(state: State, waiting: Waiting, go: HandedRoll | None) -> tuple[Command, State]:
    """The command that accepts a proposal, and what it leaves. Refuses one that needs more of the GM than a yes."""
    command = as_it_stands(state, waiting.proposed)
    if others := yet_to_agree(state, waiting):
        raise Refusal(f"waits for {listing(who.name for who in others)} to agree")
    if go:
        raise Refusal(f"its die fell at {go.dice[0]}" if go.dice else "waits for its player's die")
    action, theirs = action_for(state, command), [field.key for field in player_fields(state, command)]
    given = [field for field in fields_of(state, command) if field in command or field.asked(state, command)]
    if command.verb is declare and any(field.key not in theirs for field in given):
        raise Refusal("needs your terms")
    whole = action.as_run(state, command)
    after = suppose(state, whole).state
    chosen = (field for field in given if command.get(field, field.default) is not None)
    if unseen := [field_label(state, field) for field in chosen if field.needs_ruling]:
        raise Refusal(f"check its {listing(unseen)}")
    return whole, action.reserve(state, command) if command.verb.die else after


def sift(state: State, waiting: Sequence[Waiting], handed: Sequence[HandedRoll] = ()) -> Sifted:
    """Judge each proposal after the sound ones before it, so two cannot take the same slot or the same money."""
    sound, reasons = {}, {}
    for proposal in waiting:
        try:
            sound[proposal.key], state = _accepted(state, proposal, handed_rolls.for_proposal(handed, proposal.key))
        except Unmet as unmet:
            reasons[proposal.key] = f"needs {listing(unmet.needs)}"
        except MissingSkill as missing:
            reasons[proposal.key] = f"needs {missing.who}'s {missing.skill}"
        except Refusal as refusal:
            reasons[proposal.key] = str(refusal)
    return Sifted(sound, reasons, state)


def _repeats(state: State, silent: list[Character]) -> tuple[list[str], list[Command]]:
    """What each silent character would do again, in words, and all the commands."""
    summary, commands = [], []
    for who in silent:
        offered = (repeat for hooks in prompt_hooks(state) for repeat in hooks.repeats(state, who))
        if repeat := next(offered, None):
            option, own = repeat
            summary.append(f"{who.name}: {option.note}")
            commands += own
            for command in own:
                state = suppose(state, command).state
    return summary, commands


def _silent(state: State, answered: Collection[Id]) -> list[Character]:
    return [who for who in sheets.party(state) if who.id not in answered]


def has_choices(state: State, waiting: Sequence[Waiting], answered: Collection[Id]) -> bool:
    """Whether there is more to offer than hearing one proposal."""
    if len(waiting) > 1:
        return True
    summary, _ = _repeats(state, _silent(state, answered))
    return bool(summary)


def roll_call(state: State, answered: Collection[Id]) -> str:
    silent = [who.name for who in _silent(state, answered)]
    spoken = [who.name for who in sheets.party(state) if who.id in answered]
    if not silent:
        return "Everyone has answered."
    return f"Answered: {listing(spoken) if spoken else 'nobody'}. Silent: {listing(silent)}."


def hear_all(form: Form, waiting: Sequence[Waiting], answered: Collection[Id]) -> Batch | Waiting:
    """A step that accepts several, or the one proposal that is to be heard alone."""
    state = form.state
    form.title = f"{count(len(waiting), 'proposal')} from the players"
    sifted = sift(state, waiting, form.handed)
    summary, repeats = _repeats(sifted.state, _silent(state, answered))
    accepting = Batch(tuple(sifted.sound), tuple(map(spell, sifted.sound.values())))
    choices: list[tuple[Option, Batch | Waiting]] = []
    if sifted.sound:
        rolled = any(command.verb.die for command in sifted.sound.values())
        about = "The program rolls any die that they need." if rolled else ""
        option = Option("+all", "Accept all that are sound", f"{len(sifted.sound)} of {len(waiting)}", about)
        choices.append((option, accepting))
    if repeats:
        option = Option("+same", "Same as last downtime for the silent", "and accept those" if sifted.sound else "")
        option.about = "; ".join(summary)
        choices.append((option, accepting._replace(lines=(*accepting.lines, *map(spell, repeats)))))
    for proposal in waiting:
        who = CHARACTERS.by_id(state, proposal.proposed.character)
        reason = sifted.reasons.get(proposal.key, "")
        title = f"{who.name}: {proposal.label}" if who else proposal.label
        about = f"{proposal.proposed.line} ({reason})" if reason else proposal.proposed.line
        choices.append((Option(proposal.key, title, reason or "sound", about, bool(reason)), proposal))
    return form.pick("+proposal", "answer", choices, [roll_call(state, answered)])
