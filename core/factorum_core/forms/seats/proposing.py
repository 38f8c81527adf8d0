"""The prompt at a seat: proposing, agreeing, changing, withdrawing and rolling. It reads only the players' copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from msgspec.structs import replace

from factorum_core.common import proposals
from factorum_core.common.declare import KIND, declare
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting
from factorum_core.common.time import EDGE, mission
from factorum_core.common.week import still_to_answer
from factorum_core.engine import phases, sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kind_named, kind_of, label, worded
from factorum_core.forms import endeavour_menu, sketches
from factorum_core.forms.action import Action
from factorum_core.forms.choosing import action_for, proposable
from factorum_core.forms.dice import needs_die
from factorum_core.forms.endeavour_menu import CHOICE
from factorum_core.forms.fill import field_label, given, question_for
from factorum_core.forms.form import Asking, Flow, Form, Option, Result
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.forms.seats import pending, seat_rolls, week_seat
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.forms.seats.sifting import handed_command, reserve
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Endeavour, Phase, State
from factorum_core.model.text import listing
from factorum_core.views import endeavours, purse

Choices = list[tuple[Option, Flow]]

DIE_IS_IN = "its die is thrown, so it is now the GM's to settle"
NEXT_DOWNTIME = "+next"
SECOND_CHOICE = "+then"  # the key of the menu when it is shown again, as `CHOICE` is then in use
CHANGE = "+change"
MENUS = (CHOICE, SECOND_CHOICE, CHANGE)  # the questions that choose what to do, where the others fill it in
ROLL, DECLINE = "+roll", "+decline"  # what those answers to the first menu begin with
AFTER_WAITING = "counting what you have proposed"


def _next_downtime(state: State) -> State:
    """The campaign as it would be if the mission ended now, even where an undo has taken back its start."""
    draft = state.copy()
    draft.phase = Phase.MISSION
    draft.endeavours = [e for e in draft.endeavours if not e.late]
    return suppose(draft, mission(EDGE("end"))).state


def _with_second_menu(form: Form, flow: Flow) -> Result:
    """Run a flow that shows the menu of endeavours again."""
    answers = {CHOICE if key == SECOND_CHOICE else key: text for key, text in form.answers.items() if key != CHOICE}
    try:
        return flow(replace(form, answers=answers))
    except Asking as asking:
        if asking.question.key == CHOICE:
            asking.question.key = SECOND_CHOICE
        raise


class Proposer:
    """Builds one character's prompts from the proposals and handed rolls that concern them."""

    def __init__(self, state: State, character: Id, waiting: Sequence[Waiting], handed: Sequence[HandedRoll]) -> None:
        self.state, self.character = state, character
        self.with_orders = pending.with_proposed_orders(state, waiting, character)
        self.own = proposals.of_character(waiting, character)
        self.invitations = [
            proposal
            for proposal in waiting
            if any(who.id == character for who in proposals.yet_to_agree(state, proposal))
        ]
        self.handed = [roll for roll in handed if roll.character == character]
        self._remaining: dict[tuple[bool, str], State] = {}

    def who(self, state: State) -> Character:
        return sheets.check_present(sheets.character_by_id(state, self.character))

    def remaining(self, *, early: bool, without: str = "") -> State:
        """The campaign with what this character's waiting proposals would take already taken."""
        if (early, without) in self._remaining:
            return self._remaining[early, without]
        state = self.with_orders
        counted = [proposal for proposal in self.own if proposal.key != without]
        state = self._reserved(state, [proposal for proposal in counted if not proposal.proposed.is_early(self.state)])
        if early:
            later = [proposal for proposal in counted if proposal.proposed.is_early(self.state)]
            state = self._reserved(_next_downtime(state), later)
        return self._remaining.setdefault((early, without), state)

    def means(self, state: State) -> list[purse.Means]:
        return purse.means(state, sheets.character_by_id(state, self.character))

    def _cost_of_agreeing(self, invitation: Waiting) -> str:
        left = self.remaining(early=invitation.proposed.is_early(self.state))
        try:
            agreed = pending.with_part_in(left, invitation, self.character)
        except Refusal as refusal:
            return f"You cannot agree: {refusal}."
        return f"It costs you {purse.cost(left, agreed, self.character) or 'nothing'}."

    def _reserved(self, state: State, waiting: list[Waiting]) -> State:
        for proposal in waiting:
            with suppress(Refusal):  # one that can no longer be done takes nothing
                state = pending.with_part_in(state, proposal, self.character)
        return state

    # The menu

    def calls(self) -> Choices:
        """The rolls that this player is asked to make, and the proposals that they are asked to agree to."""
        state = self.state
        found = Choices()
        for roll in (roll for roll in self.handed if roll.dice is None):
            for e in filter(roll.is_for, phases.waiting_rolls(state)):
                odds = " · ".join(endeavours.outlook(state, e))
                found.append(
                    (Option(f"{ROLL} {roll.serial}", f"Roll {label(state, e)}", odds), partial(self._roll, roll, e))
                )
            for own in (own for own in self.own if roll.ruled and own.key == roll.proposal):
                option = Option(f"{ROLL} {roll.serial}", f"Roll: {own.label}", self._odds(roll))
                found.append((option, partial(self._roll_for, roll, own)))
        found += week_seat.final_calls(state, self.character, self.handed)
        for proposal in self.invitations:
            proposer = sheets.character_by_id(state, proposal.proposed.character)
            note = f"{proposer.name} asks you to take part. {self._cost_of_agreeing(proposal)}"
            option = Option(f"+agree {proposal.key}", f"Agree to {proposal.label}", note)
            found.append((option, partial(self._agree, proposal)))
            declining = Option(f"{DECLINE} {proposal.key}", f"Decline {proposal.label}")
            found.append((declining, partial(week_seat.decline, proposal)))
        return found

    def _odds(self, roll: HandedRoll) -> str:
        """The odds of a proposal's die. Nothing if it can no longer be done, which its own page then explains."""
        with suppress(Refusal):
            command = handed_command(self.state, roll)
            return " · ".join(action_for(self.state, command).preview(self.state, command))
        return ""

    def finishing(self) -> Choices:
        """The way to say "I'm done", while that is still to be said."""

        def flow(form: Form) -> Result:
            return week_seat.finish(self.remaining(early=False), self.invitations, self.character, form)

        is_asked = self.state.week.is_open and any(who.id == self.character for who in still_to_answer(self.state))
        return [(week_seat.DONE, flow)] if is_asked else []

    def requests(self, state: State, *, early: bool = False, replaces: str = "") -> Choices:
        found = Choices()
        for action in proposable(state):
            obstacle = action.unavailable(state, self.who(state))
            option = Option(f"+{action.name}", action.title, obstacle or "", action.about, bool(obstacle))
            found.append((option, partial(self._request, action, early=early, replaces=replaces)))
        return found

    def reconsiderations(self) -> Choices:
        return [
            (
                Option(f"+own {proposal.key}", f"Change or withdraw {proposal.label}"),
                partial(self._reconsider, proposal),
            )
            for proposal in self.own
        ]

    def flow(self, form: Form) -> Result:
        first = self.calls()
        if self.state.phase is Phase.MISSION:
            option = Option(NEXT_DOWNTIME, "For the next downtime", worded(self.state, "kept until the {mission} ends"))
            first.append((option, lambda form: _with_second_menu(form, partial(self._menu, early=True))))
        return self._menu(form, first=first, last=[*self.finishing(), *self.reconsiderations()])

    def _menu(
        self,
        form: Form,
        *,
        early: bool = False,
        replaces: str = "",
        first: Sequence[tuple[Option, Flow]] = (),
        last: Sequence[tuple[Option, Flow]] = (),
    ) -> Result:
        state = form.state = self.remaining(early=early, without=replaces)
        who = self.who(state)
        last = [*self.requests(state, early=early, replaces=replaces), *last]
        form.title = endeavour_menu.heading(state, "Next downtime" if early else "Propose", who)
        before, after = ([option for option, _ in side] for side in (first, last))
        try:
            with self._saying_what_is_counted(state, early=early):
                start = endeavour_menu.choose(form, who, lambda _: True, before, after)
        except Asking as asking:
            repeats = (repeat for hooks in prompt_hooks(state) for _, repeat in hooks.repeats(state, who))
            usual = {option.value for option in before} | {command[KIND] for repeat in repeats for command in repeat}
            question = asking.question
            question.options = sorted(question.options, key=lambda option: option.blocked or option.value not in usual)
            raise
        if isinstance(start, str):
            return next(flow for option, flow in (*first, *last) if option.value == start)(form)
        reserve(state, start.command)
        declaration = endeavour_menu.fill_in(form, start, "proposes it", self._preview)
        return self._proposal(form, declaration, early=early, replaces=replaces)

    def _preview(self, state: State, declaration: Command) -> Sequence[str]:
        """What an endeavour would cost this character, and then its odds."""
        sketch = sketches.sketch(state, declaration)
        cost = purse.cost(state, sketch.state, self.character) if sketch.realistic else ""
        shared = " The others are asked to agree." if len(sketch.endeavour.members) > 1 else ""
        return [*([f"It costs you {cost}.{shared}"] if cost else []), *endeavour_menu.prospects(sketch)]

    @contextmanager
    def _saying_what_is_counted(self, left: State, *, early: bool) -> Iterator[None]:
        """Add to the title of any question asked meanwhile that its figures allow for waiting proposals, if they do."""
        try:
            yield
        except Asking as asking:
            if not early and self.means(left) != self.means(self.state):
                asking.question.title += f" · {AFTER_WAITING}"
            raise

    # Where each choice leads

    def _proposal(self, form: Form, command: Command, *, early: bool, replaces: str) -> Sending:
        state = form.state
        reserve(state, command)
        if command.verb is declare and (lacking := sketches.sketch(state, command).lacking):
            form.confirm("asks the GM to overrule", [f"This needs {listing(lacking)}."], key="+overrule")
        return Sending((spell(command),), about=replaces, early=early)

    def _request(self, action: Action, form: Form, *, early: bool, replaces: str) -> Sending:
        who = self.who(form.state)
        if reason := action.unavailable(form.state, who):
            raise Refusal(reason)
        form.title = f"{action.title} · {who.name}"
        with self._saying_what_is_counted(form.state, early=early):
            return self._proposal(form, action.ask_player(form, who), early=early, replaces=replaces)

    def _roll(self, roll: HandedRoll, e: Endeavour, form: Form) -> Sending:
        form.state = self.state
        dice = tuple(seat_rolls.ask_dice(form, e, self.character))
        return Sending((label(self.state, e),), act=Act.ROLL, about=str(roll.serial), dice=dice)

    def _roll_for(self, roll: HandedRoll, waiting: Waiting, form: Form) -> Sending:
        form.state, form.title, command = self.state, f"Roll · {waiting.label}", handed_command(self.state, roll)
        assert command.verb.die
        if not needs_die(self.state, command):
            form.confirm("goes on: there is nothing to roll for")
        whole = action_for(self.state, command).with_die(form, command)
        return Sending(
            (waiting.label,), act=Act.ROLL, about=str(roll.serial), dice=(whole.get(command.verb.die, UNROLLED),)
        )

    def _agree(self, waiting: Waiting, form: Form) -> Sending:
        state = self.remaining(early=waiting.proposed.is_early(self.state))
        command = proposals.as_it_stands(self.state, waiting.proposed)
        reserve(state, command)
        sketch = sketches.sketch(state, command)
        form.title = f"Agree to {waiting.label}"
        details = endeavours.details(sketch.state, sketch.endeavour).facts
        terms = [f"{fact.heading}: {' · '.join(fact.items)}" for fact in details]
        form.confirm("agrees to it", [kind_of(sketch.endeavour).rule, self._cost_of_agreeing(waiting), *terms])
        return Sending((spell(command),), act=Act.AGREE, about=waiting.key)

    def _reconsider(self, waiting: Waiting, form: Form) -> Result:
        early = waiting.proposed.is_early(self.state)
        form.title = waiting.label
        if any(roll.proposal == waiting.key and roll.dice for roll in self.handed):
            raise Refusal(DIE_IS_IN)
        choices = Choices()
        if waiting.proposed.character == self.character:
            with suppress(Refusal):  # one that names something that is gone can still be replaced
                choices += self._changes(waiting)
            other = partial(self._menu, early=early, replaces=waiting.key)
            choices.append((Option("+other", "Something else"), lambda form: _with_second_menu(form, other)))
        withdrawal = Sending((waiting.proposed.line,), act=Act.WITHDRAW, about=waiting.key)
        choices.append((Option("+withdraw", "Withdraw"), lambda _: withdrawal))
        return form.pick(CHANGE, "change", choices)(form)

    def terms(self, waiting: Waiting) -> tuple[str, ...]:
        """The terms of a proposal that its label leaves out, and then an endeavour's odds."""
        terms = []
        with suppress(Refusal):
            command = proposals.as_it_stands(self.with_orders, waiting.proposed)
            if command.verb is declare:
                labelled = [field.key for field in kind_named(self.state, command[KIND]).in_label]
                for field in proposals.changeable(self.state, command):
                    if field in command and field.key not in labelled:
                        terms.append(f"{field_label(self.state, field)}: {field.show(command[field])}")
                left = self.remaining(early=waiting.proposed.is_early(self.state), without=waiting.key)
                sketch = sketches.sketch(left, command)
                terms += endeavours.outlook(sketch.state, sketch.endeavour) if sketch.realistic else []
        return tuple(terms)

    def _changes(self, waiting: Waiting) -> Choices:
        was = proposals.as_it_stands(self.with_orders, waiting.proposed)
        early = waiting.proposed.is_early(self.state)
        fields = {field.key: field for field in proposals.changeable(self.state, was)}

        def change(key: str, form: Form) -> Sending:
            state = form.state = self.remaining(early=early, without=waiting.key)
            question = question_for(state, fields[key], was, "+value")
            action = action_for(state, was)

            def changed(text: str) -> Command:
                return action.revised(state, was, given(was, fields[key], text))

            question.preview = lambda text: action.preview(state, changed(text))
            return self._proposal(form, changed(form.ask(question)), early=early, replaces=waiting.key)

        return [
            (
                Option(key, field_label(self.state, field), field.show(was[field]) if field in was else ""),
                partial(change, key),
            )
            for key, field in fields.items()
        ]
