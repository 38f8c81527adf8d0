"""Garner Reputation."""

from collections.abc import Iterable

from factorum_core import effects, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, difficulty
from factorum_core.model.fields import FACTION
from factorum_core.model.state import Character, Endeavour, Filled, State
from factorum_core.model.text import spelling


class Garner(Kind):
    key = "garner"
    title = "Garner Reputation"
    rule = (
        "A Challenging Rapport (Charm) test earns +1 Influence with a faction until the next mission ends. "
        "One fumble makes it Difficult with them for good; each further one costs 1 lasting Influence."
    )
    fields = (FACTION.but(help="the faction to court"),)
    roll_fields = TEST_FIELDS

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not spelling(state.factions, e[FACTION]):
            yield "a faction that the party has encountered"

    def doing(self, state: State, e: Endeavour) -> str:
        return f"court {e[FACTION]}"

    def label(self, e: Endeavour) -> str:
        return f"Garner {e[FACTION]}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return "Rapport (Charm)", difficulty("difficult" if sheets.tally(who.fumbles, e[FACTION]) else "challenging")

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who, test, faction = actor(turn.state, e), e.tests[0], e[FACTION]
        if test.success:
            tell(
                turn,
                e,
                f"{e.who} is seen in the right company and {effects.boon(who, 'influence', faction)} for one mission",
            )
        elif not test.fumble:
            tell(turn, e, f"{e.who} goes unnoticed by {faction}")
        else:
            who.fumbles[faction] = who.fumbles.get(faction, 0) + 1
            if who.fumbles[faction] == 1:
                tell(turn, e, f"{e.who} blunders before {faction}, who will be Difficult to court from now on")
            else:
                tell(turn, e, f"{e.who} blunders once more and {effects.influence(turn.state, who, faction, -1)}")
