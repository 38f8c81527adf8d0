"""What Imperium Maledictum adds to the prompts."""

from factorum_core.common import characters
from factorum_core.common.declare import KIND, declare
from factorum_core.common.time import EDGE
from factorum_core.common.time import mission as mission_verb
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kind_named, label
from factorum_core.forms.editables import Editable
from factorum_core.forms.form import Flow, Form, Open, Option, Result, followed_by
from factorum_core.forms.game_forms import Addition, GameForms
from factorum_core.games.maledictum import boons, events, hooks, slots
from factorum_core.games.maledictum.base import is_degraded
from factorum_core.games.maledictum.data import PATRON, Party, Sheet
from factorum_core.games.maledictum.forms import boon_forms, debrief, editables, event_forms, sheet_forms, spending
from factorum_core.games.maledictum.forms.requests import REQUESTS
from factorum_core.games.maledictum.verbs import advances, happenings, market, mission, party, patron, sheet
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled
from factorum_core.model.references import current_values
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find, listing
from factorum_core.views.types import Cursor


def _come_home(form: Form) -> Result:
    base, form.title = Party.of(form.state).base, "Coming home"
    where = base.name if base else "their base"
    form.confirm("shows them its defences as they are; Esc if they stay away", [f"Does the party return to {where}?"])
    return form.commit(party.visit())


class MaledictumForms(GameForms):
    requests = REQUESTS
    jobs = {events.JOB: event_forms.roll_round}

    def prompt_for(self, start: Command) -> Flow | None:
        if start.verb is mission.spend:
            return lambda form: boon_forms.spend(Cursor())(form)
        return event_forms.enter(start) if start.verb is happenings.event else spending.prompt_for(start)

    def after(self, form: Form, command: Command) -> Open | None:
        gone = command.verb is characters.character and command.get(characters.STATUS) in ("dead", "retired")
        who = find(form.state.characters, command[characters.NAME]) if gone else None
        return Open(sheet_forms.succession(who.id)) if who else None

    def additions(self, state: State, who: Character | None) -> list[Addition]:
        of_the_party = (patron.patron, patron.patron_boon, patron.liability, party.base, party.expert, market.world)
        several = (patron.patron_boon, patron.liability, party.expert)
        of_the_base = [
            Addition("degrade", party.degrade(), sheets.PARTY),
            Addition("visit", party.visit(), sheets.PARTY, note="Show the party its base's true defences"),
        ]
        shared = [
            Addition(
                "sheet",
                characters.character(),
                flow=sheet_forms.new_sheet,
                note="A character from nine characteristics",
            ),
            *(Addition(verb.name, verb(), sheets.PARTY, several=verb in several) for verb in of_the_party),
            *(of_the_base if Party.of(state).base else []),
            Addition(
                "patron's influence", sheet.influence(WHO(PATRON)), sheets.PARTY, note="With a faction, in secret"
            ),
            Addition(boons.PARTY_BOON, mission.boon(WHO(sheets.PARTY), mission.BOON(boons.PARTY_BOON)), sheets.PARTY),
            Addition(
                "event",
                happenings.event(WHO(who.name if who else sheets.PARTY)),
                "" if who else sheets.PARTY,
                note="Roll the downtime's events, or name one",
            ),
        ]
        if who is None:
            return shared
        whose, another = WHO(who.name), characters.ANOTHER(True)
        own = (
            sheet.injury(whose, another),
            sheet.influence(whose),
            sheet.augmetic(whose, another),
            mission.boon(whose),
            sheet.fumbles(whose),
        )
        return [
            *(Addition(start.verb.name, start) for start in own),
            Addition("talent", advances.talent(whose), several=True),
            Addition(
                "characteristics",
                advances.characteristic(whose),
                flow=sheet_forms.all_nine(who.id),
                note="Enter all nine",
            ),
            *shared,
        ]

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        if cursor.character:
            return editables.of_character(state, sheets.character_by_id(state, cursor.character), so_far)
        if cursor.group in ("", sheets.PARTY):
            return editables.of_party(state, so_far, veiled=veiled)
        return so_far

    def repeats(self, state: State, who: Character) -> list[tuple[Option, list[Command]]]:
        """Those of last downtime's declarations that can be made again now."""
        commands, labels = [], []
        for plan in () if Sheet.of(who).plans else Sheet.of(who).last_plans:
            values = Filled(values=current_values(state, plan, kind_named(state, plan.kind).fields))
            again = declare(KIND(plan.kind), WHO(who.name)).plus(values)
            try:
                state = suppose(state, again).state
            except Refusal:
                continue
            commands.append(again)
            labels.append(label(state, state.endeavours[-1]))
        return [(Option("+same", "Same as last downtime", " · ".join(labels)), commands)] if commands else []

    def warnings_before_time(self, state: State) -> list[str]:
        idle = [f"{who.name} {slots.left(state, who)}" for who in hooks.with_free_slots(state)]
        return [f"Slots still unspent: {', '.join(idle)}."] if idle and Party.of(state).uses_slots else []

    def warnings_before_mission(self, state: State) -> list[str]:
        idle = [who.name for who in hooks.with_free_slots(state)] if Party.of(state).uses_slots else []
        return [f"Slots left unspent will be lost: {listing(idle)}."] if idle else []

    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        end, start = mission_verb(EDGE("end")), mission_verb(EDGE("start"))
        home = Open(_come_home) if is_degraded(form.unveiled) else None
        return [
            (Option("end", "End it, and begin downtime", "boons lapse, slots refill"), form.commit(end, then=home)),
            (
                Option("debrief", "Debrief", "days, XP, pay, and what each brings back"),
                Open(followed_by(debrief.debrief, lambda _: home)),
            ),
            (
                Option("again", "Go straight into another mission", "unspent boons are kept"),
                form.commit(end.but(mission.KEEP(True)), start, briefing=True),
            ),
        ]
