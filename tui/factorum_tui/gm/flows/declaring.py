"""Declaring for a character or the party, with the GM's power to fill gaps and overrule."""

from collections.abc import Callable

from factorum_core import sheets
from factorum_core.endeavours import kind_named
from factorum_core.engine import apply as engine
from factorum_core.engine import offers
from factorum_core.engine.commands import Command, command
from factorum_core.engine.phases import obstacle
from factorum_core.forms import declaring
from factorum_core.forms.filling import fill
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import FACTION, Names, Ref
from factorum_core.model.state import Character
from factorum_core.model.text import listing, spelling
from factorum_core.verbs.declaring import KIND, WAIVE
from factorum_core.views.sketches import same_as_last
from factorum_tui.gm.state import DashboardState

SAME, NOTHING = "+same", "+nothing"


def _furnish(form: Form, declaration: Command) -> None:
    """Put on the sheet, on the spot, whatever the declaration names that is not there yet."""
    who = offers.owner(form.state, declaration)
    for field in kind_named(form.state, declaration[KIND]).fields:
        if (
            who is None
            or field.ref is None
            or field not in declaration
            or not (field.required or isinstance(field, Names))
        ):
            continue
        for name in declaration[field] if isinstance(field, Names) else [declaration[field]]:
            if spelling((each.value for each in offers.known(form.state, field.ref, who)), name):
                continue
            context, scope = [f"{name} is new, and goes on the sheet of {who.name}."], f"{name}/"
            if field.ref is Ref.SKILL:
                trained = command("skill", who=who.name, skill=name, advances=1)
                form.add(
                    fill(
                        form,
                        trained,
                        scope=scope,
                        context=[f"{name} goes on the sheet of {who.name}, with one advance."],
                    )
                )
            elif field.ref is Ref.CONTACT:
                known_as = command("contact", who=who.name, name=name, faction=declaration.get(FACTION))
                form.add(fill(form, known_as, scope=scope, context=context))
            elif field.ref in (Ref.ITEM, Ref.INJURY):
                form.add(command(field.ref.value, who=who.name, name=name))
            elif field.ref is Ref.FACTION:
                form.add(command("faction", name=name))


def settle_needs(form: Form, declaration: Command) -> list[str]:
    """The step's lines, once the GM has overruled whatever the declaration still lacks."""
    _furnish(form, declaration)
    supplies = kind_named(form.state, declaration[KIND]).supplies(form.state, declaration)
    if supplies:
        options = [
            *(Option(each.value, each.note) for each in supplies),
            Option(NOTHING, "Leave the sheets as they are"),
        ]
        if (line := form.choose("+supply", "first", options)) != NOTHING:
            form.add(language.parse(form.state, line))
    try:
        engine.suppose(form.state, declaration)
    except Unmet as unmet:
        form.confirm("overrules, and the log says so", [f"This needs {listing(unmet.needs)}."], key="+overrule")
        declaration[WAIVE] = True
    return form.finish(declaration)


def declare_for(name: str | None) -> Callable[[DashboardState, Form], Action]:
    def flow(dash: DashboardState, form: Form) -> Action:
        state = form.state
        if reason := obstacle(state, "declare"):
            raise Refusal(reason)
        sheets.whole_party(state)
        who = sheets.present(state, name) if name else None
        form.title = declaring.heading(state, "Declare", who)
        choices = declaring.starts(state, who, ("individual", "group") if who else ("group",))
        again, labels = same_as_last(state, who) if who and not who.plans else ([], [])
        same = [Option(SAME, "Same as last downtime", " · ".join(labels))] if again else []
        chosen = form.answers.get("+kind") or form.choose("+kind", "endeavour", same + declaring.menu(state, choices))
        if chosen == SAME and again:
            return dash.commit([language.spell(each) for each in again])
        if chosen not in choices:
            raise Refusal("that choice is no longer open")
        return dash.commit(settle_needs(form, declaring.fill_in(form, choices[chosen][1], leave_out=(WAIVE.key,))))

    return flow


def declarer(dash: DashboardState) -> str | None:
    """Whom `a` declares for: the character under the roster's cursor, or else the party."""
    subject = dash.roster.subject(dash.visible)
    return subject.name if isinstance(subject, Character) else None
