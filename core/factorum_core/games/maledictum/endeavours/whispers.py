"""Campaign of Whispers, in praise of the Patron or in slander."""

from factorum_core.engine import odds, projects
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.games.maledictum import influence
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.endeavours.slot_kind import CourtingKind
from factorum_core.model.checks import Part, difficulty
from factorum_core.model.fields import Choice, Die, Fields
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.references import current_link, links
from factorum_core.model.shared_fields import FACTION, MEMBER
from factorum_core.model.state import Character, Endeavour, Project, State
from factorum_core.model.text import count, find, percent
from factorum_core.model.wording import WORDS, Clause, Wording

NEEDED = 8

AIM = Choice("aim", "speak well or ill of the Patron", among=("praise", "slander"), default="praise")
D10 = Die("d10", "the sealed slander die", high=10, secret=True)

TAKES_ROOT = Wording(
    "whispers-take-root", "sees its {aim} of the Patron take root among {faction:the}", brief="the {aim} takes root"
)
SPREADS = Wording(
    "whispers-spread", "spreads its {aim} of the Patron among {faction:the} ({standing})", brief="reaches {standing}"
)
FINDS_NO_EAR = Wording(
    "whispers-unheard",
    "finds no ear for its {aim} of the Patron among {faction:the} ({standing})",
    recap="",
    brief="stays at {standing}",
)


def discovered(die: int, attempts: int) -> bool:
    return die <= attempts


def _attempt(state: State, e: Endeavour) -> int:
    """Which attempt at slander this will be, if those before it are resolved in order."""
    earlier = [other for other in state.endeavours if other.number < e.number and other.kind == e.kind]
    return Party.of(state).patron.slander_attempts + sum(other[AIM] == "slander" for other in earlier) + 1


class Whispers(CourtingKind):
    key = "whispers"
    title = "Campaign of Whispers"
    rule = (
        f"Everyone makes a Hard Persuasion or Rapport (Charm) test. At {NEEDED} SL in all, the Patron's Influence "
        "with the faction moves by 1. Each attempt at slander makes discovery likelier."
    )
    aim = "{aim} the Patron among {faction:the}"
    scope = "group"
    fields = (FACTION.but(help="a faction that the party has access to"), AIM)
    routine = fields
    roll_fields = (*CourtingKind.roll_fields, MEMBER, D10)
    variants = {"Slander the Patron": AIM("slander")}

    @property
    def in_label(self) -> Fields:
        return self.fields

    def titled(self, state: State, e: Endeavour) -> Clause:
        return WORDS(words=["Slander in" if e[AIM] == "slander" else "Whispers in", current_link(state, e, FACTION)])

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return "Persuasion" if find(who.skills, "Persuasion") else "Rapport (Charm)", difficulty("hard")

    def project(self, state: State, e: Endeavour) -> Project:
        return projects.about(state, e[AIM], links(e, FACTION), NEEDED)

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        project = self.project(state, e)
        chance = odds.chance_to_finish(state, self.checks(state, e), project.progress, project.needed)
        lines = [f"{percent(chance)} to finish this time, from {self.standing(project)}"]
        if e[AIM] == "slander":
            risk = sum(discovered(die, _attempt(state, e)) for die in range(1, D10.high + 1)) / D10.high
            lines.append(f"{percent(risk)} risk of discovery")
        return lines

    def secret(self, state: State, e: Endeavour) -> str | None:
        if e[AIM] != "slander":
            return None
        die = sealed_die(state, e, D10)
        return f"d10 {die}: the slander will {'' if discovered(die, _attempt(state, e)) else 'not '}be discovered"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, project, faction = turn.state, self.project(turn.state, e), current_link(turn.state, e, FACTION)
        projects.begin(turn, project)
        if projects.add_tests(state, project, e.tests):
            self.tell(turn, e, TAKES_ROOT(aim=e[AIM], faction=faction))
            moved = influence.move_patrons(state, faction.name, 1 if e[AIM] == "praise" else -1)
            turn.say(Topic.OUTCOME, moved, secret=True)
        else:
            wording = SPREADS if project.progress else FINDS_NO_EAR
            self.tell(turn, e, wording(aim=e[AIM], faction=faction, standing=self.standing(project)))
            if not project.progress:
                state.projects.remove(project)
        if e[AIM] == "slander":
            self._risk_discovery(turn, e)

    def _risk_discovery(self, turn: Turn, e: Endeavour) -> None:
        patron, die = Party.of(turn.state).patron, sealed_die(turn.state, e, D10)
        patron.slander_attempts += 1
        dice = f"d10 {die} against {count(patron.slander_attempts, 'attempt')}"
        if discovered(die, patron.slander_attempts):
            patron.betrayal_discovered = True
            text = f"The Patron discovers the betrayal ({dice}). The consequences should be ruinous"
        else:
            text = f"This slander goes unnoticed by the Patron ({dice})"
        turn.say(Topic.OUTCOME, text, secret=True)
