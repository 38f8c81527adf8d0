"""Rolls that are handed to players, and the dice that they throw."""

from collections import Counter
from contextlib import suppress
from shlex import quote

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from factorum_core.model.errors import Refusal
from tests.machine.corrections import Corrections
from tests.machine.game_table import DICE, GMS, PICKS, PROGRAM_DIE, move, pick

DECLARATIONS = st.sampled_from(
    [
        "declare garner who={who} faction={faction}",
        "declare whispers faction={faction}",
        "declare income who={who} skill=Stealth",
        "declare background who={who} name={name} days=5 profit=2",
    ]
)


class Roll:
    """One declaration's roll."""

    def __init__(self, number):
        self.number = number
        self.handed = False
        self.thrown = {}  # by character


class HandedDice(Corrections):
    def __init__(self):
        super().__init__()
        self.ever_handed = set()  # a like endeavour that takes such a number after an undo may take its dice too

    def unrolled(self):
        """Each roll that waits, with its endeavour as the state has it and as `show` names it."""
        rolls = {line.about.number: line.about for line in self.script if isinstance(line.about, Roll)}
        endeavours = zip(self.state.endeavours, self.shown["endeavours"], strict=True)
        return [(rolls[e.number], e, shown["name"]) for e, shown in endeavours if e.number in rolls and not e.tests]

    def to_hand(self):
        return [(roll, name) for roll, _, name in self.unrolled() if not roll.handed]

    def to_throw(self):
        handed = ((roll, e, name) for roll, e, name in self.unrolled() if roll.handed)
        return [
            (roll, e, name, member) for roll, e, name in handed for member in e.members if member not in roll.thrown
        ]

    def calls(self, character):
        labels = (call.label for call in self.phone(character).seat.calls)
        return Counter(label.removeprefix("Roll ") for label in labels if label.startswith("Roll "))

    def line_for(self, roll, e):
        return f"roll {e.number} d100={','.join(str(roll.thrown.get(member, PROGRAM_DIE)) for member in e.members)}"

    @move(
        weight=2, when=lambda self: self.party and self.shown["phase"] != "mission", declaration=DECLARATIONS, who=PICKS
    )
    def declare(self, declaration, who):
        faction = self.new_name("Guild")
        if "{faction}" in declaration:
            self.type(f"faction {faction}", about=("faction", faction))
        line = declaration.format(who=quote(pick(self.party, who).name), faction=faction, name=self.new_name("Survey"))
        number = self.state.next_endeavour
        self.type(line, about=None if number in self.ever_handed else Roll(number))

    @move(weight=4, when=to_hand, which=PICKS, gm=GMS)
    def hand_to_players(self, which, gm):
        (roll, name), dash = pick(self.to_hand(), which), self.dashboard(gm)
        if [e["name"] for e in self.shown["endeavours"]].count(name) == 1:
            before = self.feed.stamp()
            if self.keys(dash, "H") and self.choose(dash, name) and self.feed.stamp() != before:
                roll.handed = True
                self.ever_handed.add(roll.number)
                self.happened("hand over a roll", name)

    @move(weight=4, when=to_throw, which=PICKS, die=DICE)
    def throw(self, which, die):
        """The last die of a roll makes the step."""
        roll, e, name, member = pick(self.to_throw(), which)
        seat, before = self.seat(member), self.campaign.stamp()
        if self.keys(seat, "a") and self.choose(seat, f"Roll {name}") and self.keys(seat, f"[d100: {die}] ✓"):
            roll.thrown[member] = die
            self.happened("throw", f"{die} for {name}")
            if self.campaign.stamp() != before:
                self.saved(self.line_for(roll, e))

    @move(when=unrolled, which=PICKS, gm=GMS)
    def let_the_program_roll(self, which, gm):
        roll, e, _ = pick(self.unrolled(), which)
        if not self.refusal(f"roll {e.number}", gm):
            self.happened("finish a roll that was begun" if roll.thrown else "roll", self.line_for(roll, e))
            self.saved(self.line_for(roll, e))

    def played(self):
        """The rolls that were lately made with a player's die."""
        recent = self.done[max(len(self.done) - 10, 0)].script
        waiting = [roll for roll, _, _ in self.unrolled()]
        rolls = (line.about for line in self.script if isinstance(line.about, Roll))
        rolled = {line.text.split()[1] for line in self.script[len(recent) :] if line.text.startswith("roll ")}
        return [roll for roll in rolls if roll.thrown and roll not in waiting and str(roll.number) in rolled]

    @move(weight=2, when=played, which=PICKS)
    def undo_back_to_a_thrown_die(self, which):
        roll = pick(self.played(), which)
        while any(line.text.startswith(f"roll {roll.number} ") for line in self.script):
            self.undo("Bo")

    def finish_rolls(self):
        for _ in self.unrolled():
            self.let_the_program_roll(0, "Ann")
        super().finish_rolls()

    @initialize(first=DECLARATIONS, second=DECLARATIONS, die=DICE)
    def open_with_a_die_thrown(self, first, second, die):
        self.declare(first, -1)
        self.declare(second, -2)
        self.hand_to_players(0, "Ann")
        if self.to_throw():  # two of one name cannot be told apart
            self.throw(0, die)

    @invariant()
    def each_player_is_asked_for_each_die_once(self):
        expected, known = self.to_throw(), {roll.number for roll, _, _ in self.unrolled()}
        unknown = Counter(e["name"] for e in self.shown["endeavours"] if e["id"] in self.ever_handed - known)
        for who in self.party:
            names = Counter(name for _, _, name, member in expected if member == who.id)
            assert names <= self.calls(who.id) <= names + unknown, f"{who.name}'s seat is wrong about the dice to throw"

    def dice_if_rolled(self, number):
        entries = []

        def roll_and_save_nothing(editor):
            entries.extend(editor.run(f"roll {number}").entries)
            return []

        self.campaign.edit(roll_and_save_nothing)
        return {test.who_id: test.die for entry in entries for test in entry.tests}

    @invariant()
    def no_thrown_die_has_changed(self):
        """Whichever roll the GM finished now would have its players' own dice."""
        for roll, e, name in self.unrolled():
            if thrown := {member: die for member, die in roll.thrown.items() if member in e.members}:
                with suppress(Refusal):
                    rolled = self.dice_if_rolled(e.number)
                    assert rolled.items() >= thrown.items(), f"a player's die for {name} would be rolled again"
