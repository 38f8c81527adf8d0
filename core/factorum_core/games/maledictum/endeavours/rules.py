"""The endeavours that belong to no other feature, and what their slots ask of the GM."""

from collections.abc import Iterable

from factorum_core.common import declare
from factorum_core.engine import agenda, projects, sheets
from factorum_core.engine.commands import Extension
from factorum_core.engine.game import ProjectKind, Stored
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.games.maledictum import slots
from factorum_core.games.maledictum.data import Materials, Outlay, Party, Sheet
from factorum_core.games.maledictum.endeavours import craft, preparations, whispers
from factorum_core.games.maledictum.endeavours.bank import Bank, Withdraw
from factorum_core.games.maledictum.endeavours.commission import Commission
from factorum_core.games.maledictum.endeavours.consolidate import Consolidate
from factorum_core.games.maledictum.endeavours.expert import SeekExpert
from factorum_core.games.maledictum.endeavours.garner import Garner
from factorum_core.games.maledictum.endeavours.income import Income
from factorum_core.games.maledictum.endeavours.medicae import Medicae
from factorum_core.model.categories import FACTIONS, ITEMS
from factorum_core.model.definitions import Definition
from factorum_core.model.state import Character, Endeavour, Faction, Phase, Project, State
from factorum_core.model.text import count


def counts_slots(state: State) -> bool:
    """Whether to remind the table of slots. One that plays another game too may never have spent any."""
    return Party.of(state).uses_slots or state.next_endeavour == 1 or len(state.games) == 1


def with_free_slots(state: State) -> list[Character]:
    offered = counts_slots(state) and state.phase is not Phase.MISSION
    return [who for who in sheets.party(state) if slots.left(state, who)] if offered else []


class EndeavourHooks(Hooks):
    def lapse(self, state: State) -> None:
        for sheet in map(Sheet.of, state.characters):
            sheet.slots_spent = sheet.slots_now = 0
            sheet.last_plans, sheet.plans = sheet.plans or sheet.last_plans, []

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Faction):
            for aim in whispers.AIM.among:
                for project in projects.of_kind(state, aim):
                    if project.about[0].id == thing.id:
                        state.projects.remove(project)
        elif isinstance(thing, Character):
            for project in projects.of_kind(state, craft.KEY):
                if Materials.of(project).payer == thing.id:
                    craft.use_up_materials(project)
        elif isinstance(thing, Definition):
            for sheet in map(Sheet.of, state.characters):
                sheet.plans = [plan for plan in sheet.plans if plan.kind != thing.key]
                sheet.last_plans = [plan for plan in sheet.last_plans if plan.kind != thing.key]

    def tasks(self, state: State) -> Iterable[Task]:
        yield from (Task(Job.DECLARE, f"declare for {who.name}", who=who.id) for who in with_free_slots(state))
        if counts_slots(state):
            yield agenda.mission_task(state)

    def reminders(self, state: State) -> Iterable[str]:
        if free := sum(slots.left(state, who) for who in with_free_slots(state)):
            yield f"{count(free, 'slot')} unspent"
        for item in ITEMS.everywhere(state):
            if craft.UNNAMED in item.qualities or craft.UNNAMED in item.flaws:
                yield f"name the {'flaw' if craft.UNNAMED in item.flaws else 'quality'} of {item.name}"


PARTS = (
    Income(),
    preparations.TRAINING,
    preparations.SCOUT,
    preparations.WORSHIP,
    preparations.DRILL,
    Garner(),
    SeekExpert(),
    Consolidate(),
    craft.Craft(),
    Commission(),
    Medicae(),
    Bank(),
    Withdraw(),
    whispers.Whispers(),
    preparations.COMBAT,
    craft.ENTERED_BY_HAND,
    ProjectKind(craft.KEY, opened=lambda project: Materials().put_on(project)),
    *(ProjectKind(aim, FACTIONS, whispers.NEEDED) for aim in whispers.AIM.among),
    Extension(declare.declare, example="declare income who=Vex skill=Stealth"),
    Stored(Endeavour, Outlay),
    Stored(Project, Materials),
    EndeavourHooks(),
)
