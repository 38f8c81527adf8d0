"""The week: players propose, are done and throw, while the GM opens, rules, undoes and closes."""

from dataclasses import dataclass
from shlex import quote

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.errors import Refusal
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Inbox
from tests.machine.corrections import Corrections
from tests.machine.game_table import DICE, PICKS, move, pick

SCOUT, INCOME = "declare scout who={who} area={mark}", "declare income who={who} skill=Stealth"
PURCHASE, SEARCH, TALENT = "buy {who} {mark} count=2", "buy {who} {mark}", "learn {who} talent={mark}"
WISHES = st.sampled_from([INCOME, SEARCH, SCOUT, PURCHASE, TALENT, INCOME])


@dataclass(eq=False)
class Wish:
    character: str
    template: str
    mark: str
    key: str = ""
    withdrawn: bool = False
    number: int = 0  # of the endeavour that it last declared
    die: int = 0


class Week(Corrections):
    """Its model says which steps the server must make, and `is_as_if_typed_afresh` that it made no others."""

    def __init__(self):
        super().__init__()
        self.inbox, self.rolls = Inbox(self.campaign.folder), HandedRolls(self.campaign)
        self.wishes, self.players_steps, self.held = [], [], []
        self.next_number = 0  # of the next command that is expected, since one sending can make several steps

    # The model

    def name(self, character):
        return quote(next(who.name for who in self.state.characters if who.id == character))

    def line(self, wish):
        return wish.template.format(who=self.name(wish.character), mark=wish.mark)

    def is_accepted(self, wish):
        return any(line.about is wish for line in self.script)

    def waiting(self):
        return [wish for wish in self.wishes if not (wish.withdrawn or self.is_accepted(wish))]

    def is_open(self):
        return self.state.week.is_open

    def routine(self, character):
        """The waiting wishes of a player who is done that need nothing of the GM."""
        own = [wish for wish in self.waiting() if wish.character == character]
        if (self.state.week.number, character) in self.held or any(wish.die for wish in own):
            return []
        listed = [line.text.split()[1] for line in self.script if line.text.startswith("catalogue")]
        return [wish for wish in own if wish.template in (SCOUT, INCOME) or wish.mark in listed]

    def unrolled(self):
        numbers = [e.number for e in self.state.endeavours if e.rolls and not e.tests]
        return [wish for wish in self.wishes if self.is_accepted(wish) and wish.number in numbers]

    def to_throw(self):
        searches = [wish for who in self.state.week.done for wish in self.routine(who) if wish.template is SEARCH]
        return [wish for wish in (*self.unrolled(), *searches) if not wish.die and self.is_open()]

    def expect(self, character, wishes, *lines):
        """A step of this character's player, or with none the GM's, that accepts these wishes and runs these lines."""
        number = self.done[-1].afresh.state.next_endeavour
        for place, wish in enumerate(wish for wish in wishes if wish.template in (SCOUT, INCOME)):
            wish.number = number + place
        accepting = [self.line(wish) + (f" d100={wish.die}" if wish.template is SEARCH else "") for wish in wishes]
        self.saved(*accepting, *lines, about=[*wishes, *[None] * len(lines)], first=self.next_number)
        self.next_number += len(accepting) + len(lines)
        self.players_steps.append((self.done[-1], character))

    def expect_whatever_is_ready(self):
        for who in (who for who in self.party if who.id in self.state.week.done):
            if ready := [wish for wish in self.routine(who.id) if wish.template is not SEARCH]:
                self.happened("accepted without the GM")
                self.expect(who.id, ready)

    def send(self, character, *lines, **sending):
        self.next_number = self.snapshot.history.next_number
        try:
            self.feed.send(character, Sending(lines, **sending))
        except Refusal as refusal:
            self.happened("refused", refusal)
            return False
        return True

    def goes(self):
        history = self.snapshot.history
        return self.rolls.standing(history, self.inbox.read(history))

    # At a seat

    @move(weight=6, who=PICKS, template=WISHES)
    def propose(self, who, template):
        wish = Wish(pick(self.party, who).id, template, self.new_name("Wish"))
        if template in (PURCHASE, SEARCH):
            self.type(f"catalogue {wish.mark} price=5 availability={'scarce' if template is SEARCH else 'common'}")
        if self.send(wish.character, self.line(wish)):
            wish.key = self.inbox.file.read()[-1].key
            self.wishes.append(wish)
            self.happened("propose", self.line(wish))
            self.expect_whatever_is_ready()

    def not_done(self):
        return [who.id for who in self.party if self.is_open() and who.id not in self.state.week.done]

    @move(weight=6, when=not_done, who=PICKS)
    def be_done(self, who):
        character = pick(self.not_done(), who)
        ready = [wish for wish in self.routine(character) if wish.template is not SEARCH]
        assert self.send(character, act=Act.DONE)
        self.happened("be done")
        self.expect(character, ready, f"week done who={self.name(character)}")
        self.expect_whatever_is_ready()

    @move(when=waiting, which=PICKS)
    def withdraw(self, which):
        wish = pick(self.waiting(), which)
        wish.withdrawn = self.send(wish.character, act=Act.WITHDRAW, about=wish.key)
        assert wish.withdrawn == (not wish.die), "a proposal was withdrawn with its die thrown, or kept without"
        if wish.withdrawn:
            self.expect_whatever_is_ready()

    @move(weight=8, when=to_throw, which=PICKS, die=DICE)
    def throw(self, which, die):
        wish = pick(self.to_throw(), which)
        serial = next(str(go.serial) for go in self.goes() if go.proposal == wish.key)
        assert self.send(wish.character, act=Act.ROLL, about=serial, dice=(die,))
        wish.die = die
        self.happened("throw", die)
        if wish.template is SEARCH:
            self.expect(wish.character, [wish])
        else:
            self.expect(wish.character, [], f"roll {wish.number} d100={die}")
        self.expect_whatever_is_ready()
        assert not self.send(wish.character, act=Act.ROLL, about=serial, dice=(1,)), "a second tab had a second go"

    # On the dashboard

    @move(weight=4, when=lambda self: not self.is_open())
    def open_the_week(self):
        self.type("week open")

    @move(when=is_open)
    def close_the_week(self):
        self.type("week close")

    @move(weight=4, when=waiting, which=PICKS)
    def accept(self, which):
        wish = pick(self.waiting(), which)
        if wish.template is not SEARCH:
            self.next_number = self.snapshot.history.next_number
            try:
                self.inbox.accept(self.gms["Ann"], wish.key, [self.line(wish)], changed=False)
            except Refusal:
                return
            self.happened("accept again" if wish.die else "accept")
            self.expect("", [wish])

    @move(weight=3, when=lambda self: any(wish.die for wish in self.unrolled()))
    def play_a_kept_die(self):
        wish = next(wish for wish in self.unrolled() if wish.die)
        assert not self.refusal(f"roll {wish.number}")
        self.happened("play a kept die")
        self.saved(f"roll {wish.number} d100={wish.die}")

    def mark(self, version):
        player = next((character for step, character in self.players_steps if step is version), "")
        return player and (self.state.week.number, player)

    @move(weight=8, when=lambda self: len(self.done) > 3, times=st.integers(1, 3))
    def undo(self, times):
        for _ in range(min(times, len(self.done) - 3)):
            super().undo("Ann")
            if mark := self.mark(self.undone[-1]):
                self.happened("undo a player's step")
                self.held = [*(other for other in self.held if other[0] >= mark[0]), mark]

    @move(weight=3, when=lambda self: self.undone)
    def redo(self):
        version = self.undone[-1]
        super().redo("Ann")
        if self.done[-1] is version and self.mark(version) in self.held:
            self.held.remove(self.mark(version))

    def redo_is_barred(self, lines):
        return any(isinstance(line.about, Wish) and line.about.withdrawn for line in lines)

    @initialize(first=WISHES, second=WISHES, die=DICE)
    def open_with_a_die_thrown(self, first, second, die):
        self.type("world Voll kind=hive")
        self.type("rule slots=20")
        self.open_the_week()
        for who, template in enumerate((INCOME, first, second)):
            self.propose(who, template)
        self.be_done(0)
        self.throw(0, die)

    # What must hold

    @invariant()
    def each_player_is_asked_for_each_die_once(self):
        assert sorted(go.proposal for go in self.goes() if not go.dice) == sorted(wish.key for wish in self.to_throw())

    @invariant()
    def every_proposal_waits_or_has_run(self):
        waiting = self.inbox.waiting(self.snapshot.history)
        assert [proposal.key for proposal in waiting] == [wish.key for wish in self.waiting()]
