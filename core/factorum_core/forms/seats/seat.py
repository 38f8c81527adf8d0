"""One player's seat: what they see, and what they may send. It holds only the players' copy."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common import proposals
from factorum_core.common.handed_rolls import HandedRoll, thrown_for, yet_to_roll
from factorum_core.common.proposals import Proposed, Waiting
from factorum_core.engine import phases
from factorum_core.engine.rulebook import label
from factorum_core.forms.choosing import action_for
from factorum_core.forms.endeavour_menu import CHOICE
from factorum_core.forms.form import Form, Question, Result, run
from factorum_core.forms.seats.pending import why_it_waits
from factorum_core.forms.seats.proposing import DIE_IS_IN, Choices, Proposer
from factorum_core.forms.seats.sifting import reserve
from factorum_core.language.parsing import parse
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Phase, State
from factorum_core.views import endeavours, plain_words, redaction, roster, sheet_changes
from factorum_core.views.game_views import feature_views
from factorum_core.views.results import OwnResult, throw
from factorum_core.views.types import EndeavourRow, Fact, Facts, Section, facts


class PromptLink(Struct, frozen=True):
    """A way into the seat's prompt, with its first question answered."""

    label: str
    note: str
    key: str
    answer: str
    terms: tuple[str, ...] = ()  # of a proposal that waits


class Budget(Struct, frozen=True):
    """A figure that the player spends from."""

    label: str
    value: int
    left: int  # once their waiting proposals have gone ahead
    left_label: str = ""


class WeekView(Struct, frozen=True):
    """The open week, for one player."""

    deadline: str  # in the GM's words, if they gave any
    done: bool
    finish: PromptLink | None  # the way to say "I'm done", while that is still to be said


class SeatView(Struct, frozen=True):
    name: str
    downtime: int
    sheet: Facts
    more: tuple[Section, ...] = ()  # of the character's own, such as each of their endeavours
    group: tuple[Section, ...] = ()  # what the party or dynasty holds
    calls: tuple[PromptLink, ...] = ()  # rolls and invitations that wait for the player
    waiting: tuple[PromptLink, ...] = ()  # their proposals, each leading to its change or withdrawal
    requests: tuple[PromptLink, ...] = ()  # what they can propose beside endeavours
    week: WeekView | None = None  # None unless one is open
    budgets: tuple[Budget, ...] = ()
    underway: tuple[EndeavourRow, ...] = ()  # the endeavours that they have a part in
    thrown: tuple[OwnResult, ...] = ()  # their dice that are in, and not yet played
    status: str = "present"  # a character who is anything else can propose nothing


class Checked(NamedTuple):
    """A proposal that is fit to be stored."""

    proposed: Proposed
    who: str
    label: str


def _entrances(choices: Choices) -> tuple[PromptLink, ...]:
    return tuple(
        PromptLink(option.label, option.note, CHOICE, option.value) for option, _ in choices if not option.blocked
    )


def _group(state: State) -> tuple[Section, ...]:
    views = feature_views(state)
    found = []
    for group in roster.groups(state):
        found.append(Section(group.name, group.facts))
        found += [section for feature in views for section in feature.explanation(state, group.key)]
    undertakings = (
        feature.details(state, cursor.own) for feature in views for _, cursor in feature.undertakings(state)
    )
    return tuple(section for section in (*found, *undertakings) if section and section.facts)


def _sheet(state: State, who: Character) -> Iterator[Fact]:
    """A character's sheet, with a heading in place of the mark that the GM's screen puts on trained skills."""
    trained, others = ([f"{s.name} {s.total}" for s in who.skills if bool(s.advances) is has] for has in (True, False))
    for fact in roster.sheet(state, who):
        yield from facts(("Trained", trained), ("Skills", others)) if fact.sort == "skills" else [fact]


class Seat:
    def __init__(
        self, state: State, character: Id, waiting: Sequence[Waiting] = (), handed: Sequence[HandedRoll] = ()
    ) -> None:
        self._state = redaction.for_players(state)
        self._character, self._handed = character, handed
        self._proposer = Proposer(self._state, character, waiting, handed)
        self._changes = sheet_changes.for_seat(state, character)

    def view(self) -> SeatView:
        state, who = self._state, CHARACTERS.by_id(self._state, self._character)
        if who is None:
            return SeatView("Empty seat", state.downtime, facts(("Sheet", ["not in the campaign"])))
        own = [e for e in state.endeavours if who.id in e.members + e.helpers]
        proposer = self._proposer
        waiting = zip(proposer.own, proposer.reconsiderations(), map(proposer.terms, proposer.own), strict=True)
        week, finish = state.week, next(iter(_entrances(proposer.finishing())), None)
        return SeatView(
            who.name,
            state.downtime,
            tuple(_sheet(state, who)),
            more=(*self._changes, *(endeavours.details(state, e) for e in own)),
            group=_group(state),
            calls=_entrances(proposer.calls()),
            waiting=tuple(
                PromptLink(proposal.label, why_it_waits(state, proposal, self._handed), CHOICE, option.value, terms)
                for proposal, (option, _), terms in waiting
            ),
            requests=_entrances(proposer.requests(proposer.with_orders)) if who.status == "present" else (),
            week=WeekView(week.deadline, who.id in week.done, finish) if week.is_open else None,
            budgets=tuple(self._budgets()),
            underway=tuple(plain_words.endeavour(endeavours.row(state, e)) for e in own),
            thrown=tuple(self._thrown()),
            status=who.status,
        )

    def _budgets(self) -> Iterator[Budget]:
        proposer = self._proposer
        for had, left in zip(proposer.means(self._state), proposer.means(proposer.remaining(early=False)), strict=True):
            yield Budget(had.unit_for(had.value), had.value, left.value, had.unit_for(left.value))
        yield from (Budget(figure.label, figure.value, figure.value) for figure in roster.header(self._state).figures)

    def _thrown(self) -> Iterator[OwnResult]:
        state = self._state
        for roll in (roll for roll in self._proposer.handed if roll.dice is not None):
            for e in filter(roll.is_for, phases.waiting_rolls(state)):
                own = (check for check in endeavours.waiting_checks(state, e) if check.who_id == self._character)
                throws = tuple(throw(check.roll(die)) for check, die in zip(own, roll.dice or (), strict=False))
                awaited = "the others" if yet_to_roll(self._handed, e) else "the GM"
                yield OwnResult("", f"{label(state, e)}: your die is in, and waits for {awaited}.", throws)

    def ask(self, answers: dict[str, str]) -> Question | Result:
        """The next question, or a `Sending`."""
        return run(self._proposer.flow, Form(self._state, self._state, answers, player=True))

    def check(self, line: str, *, early: bool = False, replaces: str = "") -> Checked:
        """Check a line, refusing it if this player may not propose it or it could not be done after what waits."""
        state = self._state
        if early and state.phase is not Phase.MISSION:
            raise Refusal("that downtime has begun; propose it afresh")
        proposed = proposals.propose(state, self._character, line, early=early)
        remaining, command = self._proposer.remaining(early=early, without=replaces), parse(state, proposed.line)
        reserve(remaining, command)
        return Checked(proposed, self._proposer.who(state).name, action_for(state, command).label(remaining, command))

    def invitation(self, key: str) -> Waiting:
        """The proposal of this key. Refuses one that does not wait for this character's agreement."""
        for proposal in self._proposer.invitations:
            if proposal.key == key:
                return proposal
        raise Refusal("that proposal no longer waits for your agreement")

    def check_agreement(self, key: str) -> Checked:
        """Check an agreement, refusing it unless the proposal invites this character and they have the time."""
        state, waiting = self._state, self.invitation(key)
        remaining = self._proposer.remaining(early=waiting.proposed.is_early(state))
        reserve(remaining, proposals.as_it_stands(state, waiting.proposed))
        agreement = replace(waiting.proposed, character=self._character)
        return Checked(agreement, self._proposer.who(state).name, waiting.label)

    def check_open(self, key: str) -> None:
        """Refuse to change or withdraw a proposal whose die is thrown."""
        if thrown_for(self._handed, key):
            raise Refusal(DIE_IS_IN)

    def invitation_like(self, proposed: Proposed) -> str:
        """The key of another's proposal that is the same as this one, which therefore only agrees to it."""
        same = (
            proposal.key
            for proposal in self._proposer.invitations
            if proposal.proposed.line == proposed.line
            and proposal.proposed.is_early(self._state) == proposed.is_early(self._state)
        )
        return next(same, "")
