"""What every subject of the state machine shares: one campaign on disk, the doors to it, and a model of its history.

The model is a script: the command lines that, typed into a new campaign with no undo, correction, proposal or handed
die, should give the same campaign. Whoever saves a step says with `saved` which lines it stands for.
"""

import copy
import inspect
import tempfile
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hypothesis import currently_in_test_context, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from factorum_core.model.errors import Refusal
from factorum_core.views.document import document
from factorum_saves.players import Feed
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_tui.gm.router import Router
from factorum_tui.players.seat import Player
from tests.core.random_play.player import NEEDED_SKILLS
from tests.core.table import Table
from tests.stories.typist import NAMED, Stuck, Typist, open_prompt, signs

PROGRAM_DIE = 77  # which no player throws, so a die that is rolled again shows
DICE = st.integers(1, 100).filter(lambda die: die != PROGRAM_DIE)
PICKS = st.integers(0, 11)  # for `pick`
GMS = st.sampled_from(["Ann", "Bo"])
PARTY = ("Ilse", "Orl")
KEYS = NAMED | {"␣": " "}

reached = Counter()
"""How often each thing has really happened, in all runs. A rule that is always refused would test nothing."""


def roller(sides):
    return min(PROGRAM_DIE, sides)


def pick(choices, number):
    """One of the choices, counted from the last, so that a failure shrinks towards the latest. −1 is the first."""
    choices = list(choices)
    return choices[-1 - number % len(choices)]


def move(weight=1, when=lambda table: True, **strategies):
    """Marks a method as something that can happen next, with a strategy for each of its arguments.

    Hypothesis's own rules have no weights, and it switches many off in each run. In the few hundred steps that CI can
    afford, most would then never meet.
    """

    def mark(method):
        method.move = Move(method.__name__, weight, when, strategies)
        return method

    return mark


@cache
def opening():
    sheets = [f"character {name} solars=1000 xp=500" for name in PARTY]
    skills = [f"skill {name} {skill} total=45 advances=1" for name in PARTY for skill in NEEDED_SKILLS]
    return Table("dynasty profit=40", "rule slots=4", "campaign downtime=41", *sheets, *skills, roller=roller)


class Move(NamedTuple):
    name: str
    weight: int
    when: object
    strategies: dict

    def __repr__(self):
        return self.name


class Line(NamedTuple):
    text: str
    number: int  # by which `amend` finds it; 0 if it only stands for what a step did, and was not logged in its words
    about: object = None  # whatever the subject that saved it wants to find it by


class Version(NamedTuple):
    """The model after one step."""

    script: tuple[Line, ...]
    afresh: Table  # with that script typed into it


class Phone(NamedTuple):
    seat: object
    answers: list


def typed(lines, table=None):
    """A table with these lines typed into it, leaving the given one as it is."""
    return copy.copy(table or opening()).play(*(line.text for line in lines))


def public_log(shown):
    return [entry["text"] for entry in shown["log"] if not entry["secret"]]


class GameTable(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.home = Home(Path(self.folder.name))
        self.campaign = self.home.create("saga", copy.deepcopy(opening().history))
        self.campaign.roller = roller
        self.gms = {name: Campaign(self.campaign.folder, name, roller) for name in ("Ann", "Bo")}
        self.dashboards = {name: Router(self.home, campaign) for name, campaign in self.gms.items()}
        self.feed = Feed(self.campaign)
        self.done, self.undone = [Version((), opening())], []
        self._serials = count(1)
        self._readings = {}
        self.look()

    def teardown(self):
        self.folder.cleanup()

    @rule(data=st.data())
    def take_a_turn(self, data):
        """The simplest turn does nothing, which costs little, and lets a failure shrink to the turns that matter."""
        moves = [method.move for _, method in inspect.getmembers(type(self)) if hasattr(method, "move")]
        weighted = [each for each in moves for _ in range(each.weight)]
        if chosen := data.draw(st.sampled_from([None, *weighted]).filter(lambda each: not each or each.when(self))):
            getattr(self, chosen.name)(**data.draw(st.fixed_dictionaries(chosen.strategies)))

    def happened(self, what, detail=""):
        """Count it, and put it in the account that a failure prints."""
        reached[what] += 1
        if currently_in_test_context():
            note(f"    # {what} {detail}")

    def new_name(self, stem):
        """A word that is nowhere else in the campaign, so a search for it finds only what it names."""
        return f"{stem}{next(self._serials):03}"

    # Reading

    def look(self):
        """Read the campaign from the disk: `shown` is what `show --gm --json` prints."""
        self.snapshot = self.campaign.read()
        self.state = self.snapshot.state
        self.shown = document(self.state, self.snapshot.log(), secrets=True)

    def reading(self):
        """What the players are shown now, worked out once for each change, as the server does."""
        key = self.feed.stamp(), self.snapshot.version
        if key not in self._readings:
            self._readings = {key: self.feed.reading()}
        return self._readings[key]

    def phone(self, character):
        reading = self.reading()
        return Phone(reading.sheet(character), reading.place(character).answers)

    @property
    def party(self):
        return [who for who in self.state.characters if who.status == "present"]

    @property
    def script(self):
        return self.done[-1].script

    def plays(self, game):
        return game in self.state.games

    # Acting

    def saved(self, *texts, about=None, typed_as_is=True, first=0):
        """Tell the model of one new undo step, which did what these command lines do.

        `about` has one value for each line. Without `typed_as_is`, the lines are never amended and the log may differ.
        """
        first = first or self.snapshot.history.next_number
        numbered = enumerate(zip(texts, about or [None] * len(texts), strict=True), first)
        lines = [Line(text, number if typed_as_is else 0, subject) for number, (text, subject) in numbered]
        self.rewritten((*self.script, *lines), typed(lines, self.done[-1].afresh))

    def rewritten(self, script, afresh):
        self.done.append(Version(tuple(script), afresh))
        self.undone.clear()
        self.look()

    def refusal(self, line, gm="Ann"):
        """Run a line. Gives the reason if it is refused, and then nothing may have been saved."""
        try:
            self.gms[gm].run(line)
        except Refusal as refusal:
            assert self.campaign.read().version == self.snapshot.version, f"`{line}` was refused, but changed the save"
            self.happened("refused", f"{line}: {refusal}")
            return str(refusal)
        return None

    def type(self, line, gm="Ann", *, about=None):
        """A GM types a command. Gives whether it was accepted."""
        if self.refusal(line, gm):
            return False
        self.happened(line.split()[0], line.partition(" ")[2])
        self.saved(line, about=[about])
        return True

    def finish_rolls(self):
        """Clear the way for time to pass."""
        for e in self.state.endeavours:
            if e.rolls and not e.tests:
                self.type(f"cancel {e.number}")

    def seat(self, character):
        return Player(self.feed, character)

    def dashboard(self, gm):
        """With nothing left open on it."""
        self.keys(self.dashboards[gm], "⎋ ⎋ ⎋")
        return self.dashboards[gm]

    def keys(self, screen, story):
        """Play a story on a dashboard or at a seat. Gives False if the program refuses it on the way."""
        try:
            for burst in Typist(screen).bursts(story):
                for sign in signs(burst):
                    screen.press(KEYS.get(sign, sign))
                    screen.pause()
                if reason := _reason_on(screen):
                    self.happened("refused", f"{story}: {reason}")
                    return False
        except Stuck as stuck:
            raise Stuck(f"{story}: {stuck}") from None
        return True

    def choose(self, screen, words):
        """Take the one option that has these words in it. Gives False if there is none, or if it is refused."""
        prompt = open_prompt(screen)
        places = [at for at, option in enumerate(prompt.options() if prompt else ()) if words in option.label]
        if len(places) != 1:
            return False
        return self.keys(screen, "↓" * ((places[0] - prompt.cursor) % len(prompt.options())) + "⏎")

    @invariant()
    def is_as_if_typed_afresh(self):
        """Nothing has run twice or been lost, and a correction has reached every figure and every entry."""
        self.look()
        expected = self.done[-1].afresh.gm()
        assert self.shown | {"log": None} == expected | {"log": None}, "the campaign is not as if typed afresh"
        if all(line.number for line in self.script):
            assert public_log(self.shown) == public_log(expected), "the log is not as if typed afresh"


def _reason_on(screen):
    """The refusal that a dashboard or a seat is showing, if any."""
    if (prompt := open_prompt(screen)) and prompt.error:
        return prompt.error
    if isinstance(screen, Player):
        return screen.message
    return screen.notice.lines[0][0] if screen.notice and screen.notice.role == "bad" else ""
