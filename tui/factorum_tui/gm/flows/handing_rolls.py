"""Handing rolls to the players."""

from factorum_core.engine.rulebook import label
from factorum_core.forms.form import Flow, Form, Result
from factorum_core.forms.seats import seat_rolls
from factorum_core.model.text import listing
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_tui.gm.state import DashboardState


def hand_over(dash: DashboardState) -> Flow:
    def flow(form: Form) -> Result:
        chosen = seat_rolls.choose_rolls(form)

        def carry_out() -> None:
            dash.carry_out(form.commit())  # any skills that were asked for
            HandedRolls(dash.campaign).hand_over(chosen)
            names = listing(label(form.state, e) for e in chosen)
            dash.report_done(f"Handed to the players: {names}.")

        return carry_out

    return flow
