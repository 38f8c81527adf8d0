"""Where Imperium Maledictum steps into the rules that all games share."""

from collections.abc import Iterable

from factorum_core.engine import agenda, projects, sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.game import Hooks, Job, Task
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import events, influence, money, slots
from factorum_core.games.maledictum.data import Liability, Materials, Party, Sheet, World
from factorum_core.games.maledictum.endeavours import craft, whispers
from factorum_core.games.maledictum.verbs import mission
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Offer
from factorum_core.model.records import Link
from factorum_core.model.state import Character, Faction, Phase, State
from factorum_core.model.text import count, quoted, same


def counts_slots(state: State) -> bool:
    """A table that plays another game too may never have spent a slot, and is then not reminded of them."""
    return Party.of(state).uses_slots or state.next_endeavour == 1 or len(state.games) == 1


def with_free_slots(state: State) -> list[Character]:
    offered = counts_slots(state) and state.phase is not Phase.MISSION
    return [who for who in sheets.party(state) if slots.left(state, who)] if offered else []


def _forget_faction(state: State, faction: Faction) -> None:
    patron = Party.of(state).patron
    patron.influence = [each for each in patron.influence if each.faction.id != faction.id]
    patron.faction = None if patron.faction and patron.faction.id == faction.id else patron.faction
    for sheet in map(Sheet.of, state.characters):
        sheet.influence = [each for each in sheet.influence if each.faction.id != faction.id]
        sheet.fumbles = [each for each in sheet.fumbles if each.faction.id != faction.id]
        sheet.boons = [boon for boon in sheet.boons if not (boon.subject and boon.subject.id == faction.id)]
    whispered = [each for each in state.projects if each.kind in whispers.AIM.among and each.about[0].id == faction.id]
    state.projects = [each for each in state.projects if each not in whispered]


class MaledictumHooks(Hooks):
    def mission_started(self, turn: Turn) -> None:
        mission.brief(turn)

    def mission_ended(self, turn: Turn, command: Command) -> None:
        mission.come_home(turn, command)

    def lapse(self, state: State) -> None:
        mission.lapse(state)

    def renamed(self, state: State, thing: object, old: str) -> None:
        if isinstance(thing, World):
            for search in Party.of(state).searches:
                if same(search.world, old):
                    search.world = thing.name

    def faction_named(self, state: State, faction: Faction) -> None:
        """The Patron may have had Influence with it before the party met it."""
        ratings = Party.of(state).patron.influence
        if unmet := influence.unmet(ratings, faction.name):
            if any(each.faction.id == faction.id for each in ratings):
                raise Refusal(f"{quoted(faction.name)} is already in use as a faction; choose another name")
            unmet.faction = Link(faction.name, faction.id)

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Faction):
            _forget_faction(state, thing)
        elif isinstance(thing, Character):
            Party.of(state).events = [each for each in Party.of(state).events if each.who != thing.id]
            for project in projects.of_kind(state, craft.KEY):
                if Materials.of(project).payer == thing.id:
                    craft.use_up_materials(project)
        elif isinstance(thing, World):
            Party.of(state).world = None
        elif isinstance(thing, Definition):
            for sheet in map(Sheet.of, state.characters):
                sheet.plans = [plan for plan in sheet.plans if plan.kind != thing.key]
                sheet.last_plans = [plan for plan in sheet.last_plans if plan.kind != thing.key]

    def recipients(self, state: State) -> Iterable[Offer]:
        yield from (Offer(who.name, money.amount(state, Sheet.of(who).solars)) for who in state.characters)
        yield Offer(sheets.PARTY, "each member")

    def tasks(self, state: State) -> Iterable[Task]:
        """Events are offered only to a table that rolled them last downtime, and only before any endeavour."""
        begun = any(Sheet.of(who).slots_spent for who in state.characters)
        if Party.of(state).rolls_events and not begun and (waiting := events.yet_to_roll(state)):
            yield Task(Job.OWN, f"roll an event for {waiting[0].name}", who=waiting[0].id, own=events.JOB)
        yield from (Task(Job.DECLARE, f"declare for {who.name}", who=who.id) for who in with_free_slots(state))
        if counts_slots(state):
            yield agenda.mission_task(state)

    def reminders(self, state: State) -> Iterable[str]:
        if free := sum(slots.left(state, who) for who in with_free_slots(state)):
            yield f"{count(free, 'slot')} unspent"

    def redact(self, seen: State, true: State) -> None:
        shown = (each for each in Party.of(true).patron.liabilities if not each.hidden)
        # A true id is made from the count of those before it, hidden ones included.
        Party.of(seen).patron.liabilities = [Liability(each.name, each.name, hidden=False) for each in shown]
        if base := Party.of(seen).base:
            base.defences = base.believed
