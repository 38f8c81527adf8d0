"""Garner Reputation."""

from collections.abc import Iterable

from factorum_core.engine import sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import boons, influence
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import CourtingKind
from factorum_core.model.checks import Part, difficulty
from factorum_core.model.records import Filled
from factorum_core.model.references import current, current_link
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import find
from factorum_core.model.wording import Wording

IS_SEEN = Wording(
    "is-seen",
    "is seen in the right company and {gain} for one mission",
    recap="wins favour with {faction:the}",
    brief="{gain}",
    joins=True,
)
UNNOTICED = Wording("unnoticed", "goes unnoticed by {faction:the}", recap="")
BLUNDERS = Wording(
    "blunders",
    "blunders before {faction:the}, who will be Difficult to court from now on",
    recap="blunders before {faction:the} (Difficult to court from now on)",
)
BLUNDERS_AGAIN = Wording("blunders-again", "blunders in company once more and {loss}", brief="{loss}")


class Garner(CourtingKind):
    key = "garner"
    title = "Garner Reputation"
    rule = (
        "A Challenging Rapport (Charm) test earns +1 Influence with a faction until the next mission ends. "
        "One fumble makes it Difficult with them for good; each further one costs 1 lasting Influence."
    )
    aim = "win favour with {faction:the}"
    caption = "Garner {faction}"
    fields = (FACTION.but(help="the faction to court"),)
    routine = fields

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not find(state.factions, e[FACTION]):
            yield "a faction that the party has encountered"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        fumbles = influence.value(state, Sheet.of(who).fumbles, current(state, e, FACTION))
        return "Rapport (Charm)", difficulty("difficult" if fumbles else "challenging")

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, test = turn.state, e.tests[0]
        who, faction = sheets.actor(state, e), current_link(state, e, FACTION)
        if test.success:
            self.tell(turn, e, IS_SEEN(faction=faction, gain=boons.grant(state, who, "influence", faction.name)))
        elif not test.fumble:
            self.tell(turn, e, UNNOTICED(faction=faction))
        else:
            fumbles = influence.rating(state, Sheet.of(who).fumbles, faction.name)
            fumbles.value += 1
            if fumbles.value == 1:
                self.tell(turn, e, BLUNDERS(faction=faction))
            else:
                self.tell(turn, e, BLUNDERS_AGAIN(loss=influence.move(turn, who, faction.name, -1)))
