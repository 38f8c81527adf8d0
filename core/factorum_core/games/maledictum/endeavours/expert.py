"""Seek an Expert."""

from factorum_core.engine import sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import boons
from factorum_core.games.maledictum.data import EXPERTS, Expert
from factorum_core.games.maledictum.dice import TEST_FIELDS
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.checks import Part, difficulty
from factorum_core.model.fields import Choice, Fields, Name, Names
from factorum_core.model.records import Filled
from factorum_core.model.references import current, current_link
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.wording import WORDS, Clause, Wording

HIDDENNESS = {"open": "challenging", "restricted": "difficult", "heretical": "hard"}


def _is_new(state: State, given: Filled) -> bool:
    return EXPERTS.find(state, given.get(NAME, "")) is None


NAME = Name("name", "the expert's name", category=EXPERTS, required=True)
KIND = Choice(
    "kind",
    "what sort of expert",
    among=("other", "tech-priest", "medicae"),
    default="other",
    ask=_is_new,
    needs_ruling=True,
)
SKILLS = Names("skills", "up to three skills that their advice helps with", most=3, default=[], ask=_is_new)
SECRECY = Choice(
    "secrecy", "how hidden their knowledge is", among=tuple(HIDDENNESS), default="open", ask=_is_new, needs_ruling=True
)

WINS_AUDIENCE = Wording(
    "wins-audience", "wins an audience and {gain}", recap="wins an audience with {expert}", brief="{gain}"
)
FINDS_NOBODY = Wording(
    "finds-nobody", "follows every rumour of {expert} to a locked door", recap="", brief="finds nobody"
)


def learn_of(turn: Turn, given: Filled) -> Expert:
    """Make an expert known to the party, changing only what is given of one already known."""
    expert = EXPERTS.find(turn.state, given[NAME]) or turn.add(EXPERTS, Expert, given[NAME])
    expert.kind = given.get(KIND, expert.kind)
    expert.skills = list(given.get(SKILLS, expert.skills))
    return expert


class SeekExpert(SlotKind):
    key = "expert"
    title = "Seek an Expert"
    rule = (
        "Find an expert with Rapport (Inquiry), at −10 if restricted and −20 if heretical; one already known takes "
        "no roll. Their advice is +2 SL on one test of a skill they know, next mission."
    )
    fields = (NAME, KIND, SECRECY, SKILLS)
    routine = (NAME,)
    roll_fields = TEST_FIELDS

    def prepare(self, state: State, e: Endeavour) -> None:
        e.rolls = _is_new(state, e)

    def doing(self, state: State, e: Endeavour) -> str:
        return f"{'find' if e.rolls else 'consult'} {current(state, e, NAME)}"

    @property
    def in_label(self) -> Fields:
        return (NAME,)

    def titled(self, state: State, e: Endeavour) -> Clause:
        return WORDS(words=["Seek" if e.rolls else "Consult", current_link(state, e, NAME)])

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return "Rapport (Inquiry)", difficulty(HIDDENNESS[e[SECRECY]])

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state = turn.state
        who, name = sheets.actor(state, e), current(state, e, NAME)
        if all(test.success for test in e.tests):
            expert = EXPERTS.find(state, name) or learn_of(turn, e)
            self.tell(turn, e, WINS_AUDIENCE(expert=expert, gain=boons.grant(state, who, "expert", expert.name)))
        else:
            self.tell(turn, e, FINDS_NOBODY(expert=name))
