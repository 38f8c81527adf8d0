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
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.game_forms import Addition, GameForms, Shortcut
from factorum_core.games.maledictum import boons, editables, hooks
from factorum_core.games.maledictum.base import is_degraded
from factorum_core.games.maledictum.data import PATRON, Party, Sheet
from factorum_core.games.maledictum.verbs import mission, party, sheet
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled
from factorum_core.model.references import current_values
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing
from factorum_core.views.types import Cursor


def _spend(_: State, cursor: Cursor) -> Flow:
    def flow(form: Form) -> Result:
        state, choices = form.state, {}
        if reason := mission.SPEND.obstacle(state):
            raise Refusal(f"boons are spent in a mission, and {reason}")
        holders = boons.holders(state, state.characters)
        for holder in sorted(holders, key=lambda each: (each.who.id if each.who else "") != cursor.roster):
            held = boons.spendable(holder.boons)
            for boon in held:
                words, subject = boons.word(state, boon), mission.SUBJECT(boons.subject(state, boon))
                left = sum(boons.word(state, each) == words for each in held)
                option = Option(f"{holder.title}: {words}", note=f"{left} left")
                choices[option.value] = option, mission.spend(WHO(holder.word), mission.BOON(boon.kind), subject)
        if not choices:
            raise Refusal("nobody has a single-use boon left to spend")
        form.title = "Spend a boon"
        return form.commit(form.pick("boon", "boon", list(choices.values())))

    return flow


def _come_home(form: Form) -> Result:
    base, form.title = Party.of(form.state).base, "Coming home"
    where = base.name if base else "their base"
    form.confirm("shows them its defences as they are; Esc if they stay away", [f"Does the party return to {where}?"])
    return form.commit(party.visit())


class MaledictumForms(GameForms):
    shortcuts = (Shortcut("s", "Spend a boon", "spend", _spend, mission.SPEND.obstacle),)

    def prompt_for(self, start: Command) -> Flow | None:
        return (lambda form: _spend(form.state, Cursor())(form)) if start.verb is mission.spend else None

    def additions(self, who: Character | None) -> list[Addition]:
        shared = [
            *(Addition(verb.name, verb(), sheets.PARTY) for verb in (party.patron, party.base, party.expert)),
            *(Addition(verb.name, verb(), sheets.PARTY) for verb in (party.degrade, party.visit)),
            Addition("patron's influence", sheet.influence(WHO(PATRON)), sheets.PARTY),
            Addition(boons.PARTY_BOON, mission.boon(WHO(sheets.PARTY), mission.BOON(boons.PARTY_BOON)), sheets.PARTY),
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
        return [Addition(start.verb.name, start) for start in own] + shared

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

    def warnings_before_mission(self, state: State) -> list[str]:
        idle = [who.name for who in hooks.with_free_slots(state)] if Party.of(state).uses_slots else []
        return [f"Slots left unspent will be lost: {listing(idle)}."] if idle else []

    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        end, start = mission_verb(EDGE("end")), mission_verb(EDGE("start"))
        return [
            (
                Option("end", "End it, and begin downtime", "boons lapse, slots refill"),
                form.commit(end, then=Open(_come_home) if is_degraded(form.unveiled) else None),
            ),
            (
                Option("again", "Go straight into another mission", "unspent boons are kept"),
                form.commit(end.but(mission.KEEP(True)), start, briefing=True),
            ),
        ]
