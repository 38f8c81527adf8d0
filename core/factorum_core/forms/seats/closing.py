"""Closing the week: whatever is left is settled, time passes, and the rewards land."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.proposals import Waiting, as_it_stands, yet_to_agree
from factorum_core.common.roll import final_wanted
from factorum_core.common.roll import roll as roll_verb
from factorum_core.common.week import CLOSE, NOT_OPEN, STEP, still_to_answer, week
from factorum_core.engine import agenda, phases, sheets
from factorum_core.engine.apply import Outcome, suppose
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms import resolving, timekeeping
from factorum_core.forms.fill import learn_skills
from factorum_core.forms.form import CONFIRM, Commit, Flow, Form, Open, Option, Question, Result, followed_by, run
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.forms.seats.sifting import sift
from factorum_core.forms.seats.week_screen import CLOSING, Batch, proposer
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Character, Stage
from factorum_core.model.text import listing

YES, NO = "yes", "no"

Listed = tuple[str, str]  # whose a thing is, and its label


def _costs(outcome: Outcome, people: Sequence[Character]) -> bool:
    """Whether a command takes money from any of these characters."""
    balances = (balance for entry in outcome.entries for balance in entry.balances)
    return any(balance.change < 0 and any(who.id == balance.owner_id for who in people) for balance in balances)


def _answer_invitations(form: Form, waiting: Sequence[Waiting]) -> tuple[list[Waiting], list[Option]]:
    """The proposals as the GM answers for the silent, who join in whatever is free; and a way to change each answer."""
    answered, changes = [], []
    for proposal in waiting:
        if others := yet_to_agree(form.state, proposal):
            joined = proposal._replace(agreed=(*proposal.agreed, *(who.id for who in others)))
            if sift(form.state, [joined], form.handed).sound:
                is_free = not _costs(suppose(form.state, as_it_stands(form.state, proposal.proposed)), others)
                key, names = f"+joins {proposal.key}", listing(who.name for who in others)
                answer = form.answers.get(key, YES if is_free else NO)
                options = [Option(NO, "Stays out", "it is left waiting"), Option(YES, "Joins in")]
                question = Question(key, names, options=options, default=NO if answer == YES else YES)
                changes.append(Option(key, f"who joins {proposal.label}", f"{names}: {answer}", detour=question))
                proposal = joined if answer == YES else proposal
        answered.append(proposal)
    return answered, changes


def _add_usual(form: Form, silent: Sequence[Character]) -> Iterator[Listed]:
    """Add what each silent character did last downtime, leaving out what costs money."""
    for who in silent:
        repeats = (commands for hooks in prompt_hooks(form.state) for _, commands in hooks.repeats(form.state, who))
        for command in next(repeats, []):
            if not _costs(suppose(form.state, command), [who]):
                form.add(command)
                yield who.name, label(form.state, form.state.endeavours[-1])


def _unthrown(form: Form) -> Iterator[Listed]:
    """The endeavours with a die that no player has thrown."""
    state = form.state
    for e in phases.waiting_rolls(state):
        have = [roll.character for roll in form.handed if roll.is_for(e) and roll.dice is not None]
        if names := listing(who.name for who in sheets.members(state, e) if who.id not in have):
            yield names, label(state, e)
    for e in (e for e in state.endeavours if final_wanted(state, e) is D100):
        yield kind_of(e).doer(state, e).name, f"the final test of {label(state, e)}"


def _summary(lists: Mapping[str, Iterable[Listed]]) -> Iterator[str]:
    """A paragraph for each list that is not empty, in which whatever is one character's stands together."""
    for heading, listed in lists.items():
        by_name: dict[str, list[str]] = {}
        for name, words in listed:
            by_name.setdefault(name, []).append(words)
        if by_name:
            yield f"• {heading} — {' · '.join(f'{name}: {listing(words)}' for name, words in by_name.items())}"


def close_week(form: Form, waiting: Sequence[Waiting]) -> Batch:
    """The step that accepts what is sound, gives the silent their usual, and rolls every die that is left."""
    if not form.state.week.is_open:
        raise Refusal(NOT_OPEN)
    form.title, spoke = CLOSING.label, [proposal.proposed.character for proposal in waiting]
    silent = [who for who in still_to_answer(form.state) if who.id not in spoke]
    answered, changes = _answer_invitations(form, waiting)
    sifted = sift(form.state, answered, form.handed)
    listed = {proposal.key: (proposer(form.state, proposal), proposal.label) for proposal in waiting}
    joining = {
        proposal.key: (listing(who.name for who in others), proposal.label)
        for proposal in waiting
        if proposal.key in sifted.sound and (others := yet_to_agree(form.state, proposal))
    }
    for command in sifted.sound.values():
        form.add(command)
    usual = list(_add_usual(form, silent))
    learn_skills(form, lambda: [kind_of(e).checks(form.state, e) for e in phases.waiting_rolls(form.state)])
    lists = {
        "Left waiting": [listed[key] for key in sifted.reasons],
        "Accepted": [listed[key] for key in sifted.sound if key not in {*sifted.with_die, *joining}],
        "Joining in": list(joining.values()),
        "Their usual": usual,
        "The program rolls": [*(listed[key] for key in sifted.sound if key in sifted.with_die), *_unthrown(form)],
    }
    form.confirm("closes it, and goes on to pass time", list(_summary(lists)) or ["Nothing is left over."], changes)
    state = form.state
    rolls = [handed_rolls.with_thrown(state, form.handed, roll_verb(ID(e.number))) for e in phases.waiting_rolls(state)]
    return Batch(tuple(sifted.sound), form.commit(*rolls, week(STEP(CLOSE))).lines)


def _with_rewards(form: Form, time: Commit) -> Commit:
    """A step that passes time, with the rewards in it if they leave nothing to ask."""
    with suppress(Refusal):  # none is due
        after = form.unveiled
        for line in time.lines:
            after = suppose(after, parse(after, line)).state
        rewards = run(resolving.rewards, Form(after, after, {CONFIRM: ""}, handed=form.handed))
        if isinstance(rewards, Commit):
            return replace(time, lines=(*time.lines, *rewards.lines))
    return time


def time_and_rewards(last: Flow) -> Flow:
    """Pass time, hand out the rewards and settle what is due. `last` follows, unless the GM stops on the way."""

    def passing(form: Form) -> Result:
        truth, result = form.unveiled, timekeeping.pass_time(form)
        form.unveiled = truth
        return _with_rewards(form, result) if isinstance(result, Commit) else result

    def going_on(form: Form) -> Result:
        if phases.short(form.state, Stage.DUE):
            return followed_by(resolving.rewards, lambda _: Open(going_on))(form)
        if due := agenda.to_settle(form.unveiled):
            return followed_by(resolving.settle(due[0].number), lambda _: Open(going_on))(form)
        return time_and_rewards(last)(form) if form.state.days_left else last(form)

    return followed_by(passing, lambda form: None if timekeeping.STOP in form.answers.values() else Open(going_on))
