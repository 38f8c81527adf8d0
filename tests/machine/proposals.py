"""Players' proposals: made, changed, withdrawn and agreed to at a seat, and answered on a dashboard."""

from dataclasses import dataclass, field
from shlex import quote

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from tests.machine.corrections import Corrections
from tests.machine.game_table import DICE, GMS, PICKS, PROGRAM_DIE, move, pick, public_log
from tests.stories.typist import name_of, open_prompt

GROUP = "Combat Training"
# By its place on the seat's menu: the rest of the story that proposes it, and the line that accepting it stands for.
REQUESTS = {
    "Acquire": ("[name: {mark}] ✓", "acquire {mark} who={who} kind=item scale=negligible d100={die}"),
    "Scout": ("[area: {mark}] ✓", "declare scout who={who} area={mark}"),
    "Buy": ("[item: {mark}] [price: 60] ✓", "buy {who} {mark} price=60 availability=common"),
    GROUP: ("✓", "declare combat"),
}
KINDS = st.sampled_from(list(REQUESTS))
ANSWERS_SHOWN = 12


@dataclass(eq=False)
class Proposal:
    character: str
    kind: str
    mark: str  # the word by which its label is known
    after_missions: int | None  # for the next downtime: how many missions had ended when it was made
    fate: str = ""  # declined, withdrawn or replaced; whether it is accepted is read from the script
    agreed: set = field(default_factory=set)
    die: int = PROGRAM_DIE

    def line(self, name):
        return REQUESTS[self.kind][1].format(who=quote(name), mark=self.mark, die=self.die)


class Proposals(Corrections):
    def __init__(self):
        super().__init__()
        self.proposals = []

    def missions_ended(self):
        return sum(line.text.startswith("mission end") for line in self.script)

    def standing(self, proposal):
        return "accepted" if any(line.about is proposal for line in self.script) else proposal.fate or "waiting"

    def proposer(self, proposal):
        return next((who for who in self.state.characters if who.id == proposal.character), None)

    def waiting(self):
        return [each for each in self.proposals if self.standing(each) == "waiting" and self.proposer(each)]

    def offered(self):
        """The waiting proposals that the GM's dashboard lists."""
        labels = [each.label for each in self.dashboard("Ann").visible.proposals]
        return [each for each in self.waiting() if any(each.mark in label for label in labels)]

    def redo_is_barred(self, lines):
        accepted = [line.about for line in lines if isinstance(line.about, Proposal)]
        return any(each.fate for each in accepted) or super().redo_is_barred(lines)

    # At a seat

    def fill_in(self, seat, character, kind, after_missions):
        """From the menu of things to propose. A group's proposal has no word of its own, so it is made only once."""
        if kind == GROUP and any(each.kind == GROUP for each in self.proposals):
            return None
        mark = GROUP if kind == GROUP else self.new_name("Wish")
        before = self.feed.stamp()
        if not self.choose(seat, kind):
            return None
        if self.feed.stamp() == before and not self.keys(seat, REQUESTS[kind][0].format(mark=mark)):
            return None
        self.proposals.append(Proposal(character, kind, mark, after_missions))
        self.happened("propose" if after_missions is None else "propose for the next downtime", f"{kind} {mark}")
        return self.proposals[-1]

    @move(weight=5, when=lambda self: self.party, who=PICKS, kind=KINDS)
    def propose(self, who, kind):
        character, early = pick(self.party, who).id, self.shown["phase"] == "mission"
        seat = self.seat(character)
        if self.keys(seat, "a [choose: For the next downtime]" if early else "a"):
            self.fill_in(seat, character, kind, self.missions_ended() if early else None)

    def reconsider(self, proposal):
        """The proposer's seat, asking what to do with the proposal; or None, if they are not at the table."""
        seat = self.seat(proposal.character)
        return seat if self.keys(seat, "a") and self.choose(seat, f"withdraw {self.label(proposal)}") else None

    def label(self, proposal):
        return next(each.label for each in self.phone(proposal.character).seat.waiting if proposal.mark in each.label)

    @move(when=waiting, which=PICKS)
    def withdraw(self, which):
        proposal = pick(self.waiting(), which)
        if (seat := self.reconsider(proposal)) and self.keys(seat, "[change: Withdraw] ✓"):
            proposal.fate = "withdrawn"
            self.happened("withdraw", proposal.mark)

    @move(when=waiting, which=PICKS, kind=KINDS)
    def change(self, which, kind):
        old = pick(self.waiting(), which)
        early = old.after_missions is not None and old not in self.offered()
        seat = self.reconsider(old)
        at_menu = seat and self.keys(seat, "[change: Something else]")
        if at_menu and self.fill_in(seat, old.character, kind, self.missions_ended() if early else None):
            old.fate = "replaced"
            self.happened("change", old.mark)

    @move(weight=5, when=lambda self: self.party and any(each.kind == GROUP for each in self.waiting()), who=PICKS)
    def agree(self, who):
        (proposal,) = (each for each in self.waiting() if each.kind == GROUP)
        seat = self.seat(character := pick(self.party, who).id)
        if self.keys(seat, "a") and self.choose(seat, f"Agree to {GROUP}") and self.keys(seat, "✓"):
            proposal.agreed.add(character)
            self.happened("agree")

    # On a dashboard

    def hear(self, proposal, gm):
        """A dashboard that is asking for the answer to the proposal."""
        dash = self.dashboard(gm)
        self.keys(dash, f"2 / «{proposal.mark}» ⏎ G ⏎")
        assert proposal.mark in open_prompt(dash).title
        return dash

    def accepted(self, *proposals, terms=""):
        lines = [each.line(self.proposer(each).name) + terms for each in proposals]
        if self.shown["phase"] == "mission":  # only catching up can be accepted then
            lines = [f"{line} late=yes" if line.startswith("declare") else line for line in lines]
        self.happened("accept", "; ".join(lines))
        self.saved(*lines, about=proposals)

    @move(weight=3, when=offered, which=PICKS, gm=GMS)
    def accept(self, which, gm):
        proposal = pick(self.offered(), which)
        dash, before = self.hear(proposal, gm), self.campaign.stamp()
        terms = ""
        if self.choose(dash, "Accept") and self.campaign.stamp() == before:
            terms = " waive=yes" if name_of(open_prompt(dash).question).startswith("Enter overrules") else ""
            self.keys(dash, "✓")
        if self.campaign.stamp() != before:
            self.accepted(proposal, terms=terms)

    def dice_to_hand(self):
        return [each for each in self.offered() if each.kind == "Acquire" and each.die == PROGRAM_DIE]

    @move(weight=3, when=dice_to_hand, which=PICKS, die=DICE)
    def let_its_player_throw(self, which, die):
        """However the proposal is accepted from then on, it is with this die."""
        proposal = pick(self.dice_to_hand(), which)
        dash, before = self.hear(proposal, "Ann"), self.campaign.stamp()
        if not any(option.label == "Accept" for option in open_prompt(dash).options()):
            return
        if not any("% to succeed" in line for line in open_prompt(dash).question.context):  # it is certain, either way
            return
        self.keys(dash, "[answer: Accept] [⇥ hand it over] ⏎")
        seat = self.seat(proposal.character)
        assert self.keys(seat, "a") and self.choose(seat, f"Roll: {self.label(proposal)}")
        assert self.keys(seat, f"[d100: {die}] ✓") and self.campaign.stamp() != before
        proposal.die = die
        self.happened("throw for a proposal", die)
        self.accepted(proposal)

    @move(when=offered, which=PICKS, gm=GMS)
    def decline(self, which, gm):
        proposal = pick(self.offered(), which)
        assert self.keys(self.hear(proposal, gm), "[answer: Decline] [answer: Not yet] ✓")
        proposal.fate = "declined"
        self.happened("decline", proposal.mark)

    @move(when=offered, which=PICKS, withdrawn=st.booleans())
    def answer_too_late(self, which, withdrawn):
        """Bo has a proposal on screen while Ann accepts it or its player withdraws it, and then leans on Enter."""
        proposal = pick(self.offered(), which)
        dash = self.hear(proposal, "Bo")
        if withdrawn:
            self.withdraw(self.waiting()[::-1].index(proposal))
        else:
            self.accept(which, "Ann")
        if self.standing(proposal) != "waiting":
            for _ in range(3):
                self.keys(dash, "⏎" if open_prompt(dash) else "")
            self.happened("answer too late")

    def just_accepted(self):
        return (
            len(self.done) > 1
            and isinstance(self.script[-1].about, Proposal)
            and self.done[-2].script == self.script[:-1]
        )

    @move(weight=6, when=just_accepted, meanwhile=st.sampled_from(["withdraw", "change", "decline", "nothing"]))
    def think_again(self, meanwhile):
        """An acceptance is undone, and something may befall the proposal before it is redone."""
        proposal = self.script[-1].about
        self.undo("Ann")
        if meanwhile == "decline" and proposal in self.offered():
            self.decline(self.offered()[::-1].index(proposal), "Bo")
        elif meanwhile == "change":
            self.change(self.waiting()[::-1].index(proposal), "Scout")
        elif meanwhile == "withdraw":
            self.withdraw(self.waiting()[::-1].index(proposal))
        self.redo("Ann")

    @initialize(first=KINDS, second=KINDS)
    def open_with_proposals(self, first, second):
        self.propose(-1, first)
        if self.offered():
            self.accept(0, "Ann")
        self.propose(-2, second)

    # What must hold

    @invariant()
    def seats_tell_what_became_of_each_proposal(self):
        for who in self.state.characters:
            own = [each for each in self.proposals if each.character == who.id]
            if not own:
                continue
            phone = self.phone(who.id)
            told = [(each.label, "waiting") for each in phone.seat.waiting]
            told += [(each.label, each.status) for each in phone.answers]
            for proposal in own if len(own) <= ANSWERS_SHOWN else ():
                standing = self.standing(proposal)
                seen = [status for label, status in told if proposal.mark in label]
                assert seen == ([] if standing == "replaced" else [standing]), (
                    f"the seat is wrong about {proposal.mark}"
                )

    @invariant()
    def an_answer_is_what_the_log_now_says(self):
        log = public_log(self.shown)
        for character in {line.about.character for line in self.script if isinstance(line.about, Proposal)}:
            for answer in self.phone(character).answers:
                assert answer.status != "accepted" or answer.words in log, "a seat shows an answer that was corrected"

    @invariant()
    def those_who_agreed_wait_with_the_proposer(self):
        for proposal in (each for each in self.waiting() if each.kind == GROUP):
            for who in self.party:
                waits = any(GROUP in each.label for each in self.phone(who.id).seat.waiting)
                assert waits == (who.id in (proposal.character, *proposal.agreed)), f"{who.name}'s agreement is wrong"

    @invariant()
    def the_gm_is_offered_each_proposal_once_its_downtime_has_begun(self):
        offered, ended = self.offered(), self.missions_ended()
        for proposal in self.waiting():
            if proposal.after_missions is None or ended > proposal.after_missions:
                assert proposal in offered, f"the GM never sees {proposal.mark}"
            elif ended == proposal.after_missions:
                assert proposal not in offered, f"the GM sees {proposal.mark} before its downtime"
