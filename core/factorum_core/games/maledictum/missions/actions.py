"""Ticking off a single-use boon in a mission, and the ways to end a mission."""

from factorum_core.common import time
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.action import CHARACTER, Action, Key
from factorum_core.forms.form import Form, Open, Option, Result, followed_by
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum import boons
from factorum_core.games.maledictum.base import is_degraded
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.missions import debrief
from factorum_core.games.maledictum.missions import rules as mission
from factorum_core.games.maledictum.party import rules as party
from factorum_core.games.maledictum.patron import rules as patron
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State


def spend_obstacle(state: State) -> str | None:
    held = any(boons.spendable(holder.boons) for holder in boons.holders(state, state.characters))
    granted = any(each.once and not each.used for each in Party.of(state).patron.boons)
    return mission.SPEND.obstacle(state) or (None if held or granted else "nobody has a single-use boon left to spend")


def _spend(form: Form, _: Command) -> Result:
    state, choices = form.state, {}
    if reason := spend_obstacle(state):
        raise Refusal(reason)
    holders = boons.holders(state, state.characters)
    for holder in sorted(holders, key=lambda each: (each.who.id if each.who else "") != form.cursor.roster):
        held = boons.spendable(holder.boons)
        for boon in held:
            words, subject = boons.word(state, boon), mission.SUBJECT(boons.subject(state, boon))
            left = sum(boons.word(state, each) == words for each in held)
            option = Option(f"{holder.title}: {words}", note=f"{left} left")
            choices[option.value] = option, mission.spend(WHO(holder.word), mission.BOON(boon.kind), subject)
    for granted in Party.of(state).patron.boons:
        if granted.once and not granted.used:
            option = Option(f"The Patron: {granted.name}", note="once a mission")
            choices[option.value] = option, patron.patron_boon(patron.BOON(granted.name), patron.USED(True))
    form.title = "Spend a boon"
    return form.commit(form.pick("boon", "boon", list(choices.values())))


def _come_home(form: Form) -> Result:
    base, form.title = Party.of(form.state).base, "Coming home"
    where = base.name if base else "their base"
    form.confirm("shows them its defences as they are; Esc if they stay away", [f"Does the party return to {where}?"])
    return form.commit(party.visit())


class MissionPrompts(PromptHooks):
    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        end, start = time.mission(time.EDGE("end")), time.mission(time.EDGE("start"))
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


PARTS = (
    Action(
        start=mission.spend(),
        prompt=_spend,
        unavailable=lambda state, _: spend_obstacle(state),
        key=Key("s", "Spend a boon", "spend"),
    ),
    Action(start=mission.boon(), menu=CHARACTER),
    Action(
        start=mission.boon(WHO(sheets.PARTY), mission.BOON(boons.PARTY_BOON)), alias=boons.PARTY_BOON, menu=sheets.PARTY
    ),
    MissionPrompts(),
)
