"""Seek an Expert."""

from factorum_core import effects
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, difficulty
from factorum_core.model.fields import Choice, Name, Names, Ref
from factorum_core.model.state import Character, Endeavour, Expert, Filled, State
from factorum_core.model.text import find

HIDDENNESS = {"open": "challenging", "restricted": "difficult", "heretical": "hard"}


def _is_new(state: State, given: Filled) -> bool:
    return find(state.experts, given.get(NAME) or "") is None


NAME = Name("name", "the expert's name", ref=Ref.EXPERT, required=True)
KIND = Choice("kind", "what sort of expert", among=("other", "tech-priest", "medicae"), default="other", ask=_is_new)
SKILLS = Names("skills", "up to three skills that they know", most=3, default=[])
SECRECY = Choice("secrecy", "how hidden their knowledge is", among=tuple(HIDDENNESS), default="open", ask=_is_new)


def learn_of(state: State, given: Filled) -> Expert:
    """Make an expert known to the party, changing only what is given of one already known."""
    expert = find(state.experts, given[NAME])
    if expert is None:
        state.experts.append(expert := Expert(given[NAME]))
    expert.kind = given.get(KIND) or expert.kind
    expert.skills = list(given[SKILLS]) if SKILLS in given else expert.skills
    return expert


class SeekExpert(Kind):
    key = "expert"
    title = "Seek an Expert"
    rule = (
        "Find an expert with Rapport (Inquiry), at −10 if restricted and −20 if heretical; one already known takes "
        "no roll. Their advice is +2 SL on one test next mission."
    )
    fields = (NAME, KIND, SECRECY, SKILLS)
    roll_fields = TEST_FIELDS

    def prepare(self, state: State, e: Endeavour) -> None:
        e.rolls = _is_new(state, e)

    def doing(self, state: State, e: Endeavour) -> str:
        return f"{'seek out' if e.rolls else 'consult'} {e[NAME]}"

    def label(self, e: Endeavour) -> str:
        return f"{'Seek' if e.rolls else 'Consult'} {e[NAME]}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return "Rapport (Inquiry)", difficulty(HIDDENNESS[e[SECRECY]])

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        if all(test.success for test in e.tests):
            expert = find(turn.state.experts, e[NAME]) or learn_of(turn.state, e)
            advice = effects.boon(actor(turn.state, e), "expert", expert.name)
            tell(turn, e, f"{e.who} wins an audience and {advice}")
        else:
            tell(turn, e, f"{e.who} follows every rumour of {e[NAME]} to a locked door")
