"""What can be done to an endeavour that is already declared."""

from factorum_core import orders, sheets
from factorum_core.endeavours import kind_of
from factorum_core.engine import phases
from factorum_core.engine.commands import command
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model.state import Filled, Stage
from factorum_core.views.things import Thing
from factorum_tui.gm.flows import editing, ordering, resolving, rolling
from factorum_tui.gm.state import DashboardFlow, DashboardState


def _adjust(number: int) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        e = sheets.endeavour(form.state, number)
        now = Filled(values=e.values | ({"chance": e.order.chance} if e.order and e.order.chance is not None else {}))
        chosen = editing.edit_thing(dash, form, Thing(kind_of(e).label(e), "", command("adjust", id=number), now))
        assert not isinstance(chosen, str)
        return chosen

    return flow


def act_on(number: int) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        state, e = form.state, sheets.endeavour(form.state, number)
        form.title = f"{e.id} {kind_of(e).label(e)}"
        sent = e.order is not None and e.stage is not Stage.DECLARED
        actions: dict[str, tuple[object, str, DashboardFlow]] = {
            "Settle it": (e.stage is Stage.DUE, "it is due", resolving.settle(number)),
            "Roll again" if e.tests else "Roll": (
                not phases.obstacle(state, "roll", e),
                "",
                rolling.roll_for(number, e.stage),
            ),
            "Adjust": (sent, "delay or hasten it, or change its reward", _adjust(number)),
            "Assist": (
                e.order,
                "the Command die stays" if sent else f"each success is +{orders.ASSIST}",
                ordering.assist(number),
            ),
            "Cancel": (not phases.obstacle(state, "cancel", e), "", editing.cancel(number)),
        }
        options = [Option(name, note=note) for name, (possible, note, _) in actions.items() if possible]
        if e.order and e.order.held:
            options.insert(1, Option("Release", note="Space will offer the report again"))
        if not options:
            options = [Option("Wait", note="it needs only time; u undoes, and e in the log amends")]
        choice = form.choose("action", "do", options)
        if choice == "Release":
            return dash.commit([language.line("hold", id=number, held=False)])
        return (lambda: dash.ask(actions[choice][2])) if choice in actions else lambda: None

    return flow
