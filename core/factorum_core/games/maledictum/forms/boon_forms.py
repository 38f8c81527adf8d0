"""Ticking off a single-use boon in a mission."""

from factorum_core.forms.form import Flow, Form, Option, Result
from factorum_core.games.maledictum import boons
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.forms.shortcuts import spend_obstacle
from factorum_core.games.maledictum.verbs import mission, patron
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.views.types import Cursor


def spend(cursor: Cursor) -> Flow:
    def flow(form: Form) -> Result:
        state, choices = form.state, {}
        if reason := spend_obstacle(state):
            raise Refusal(reason)
        holders = boons.holders(state, state.characters)
        for holder in sorted(holders, key=lambda each: (each.who.id if each.who else "") != cursor.roster):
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

    return flow
