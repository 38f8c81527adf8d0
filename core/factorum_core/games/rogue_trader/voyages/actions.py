"""Setting sail, and the pace of misfortunes that suits a campaign of long voyages."""

from msgspec.structs import replace

from factorum_core.common import settings
from factorum_core.common.declare import KEEP, KIND, TEMPLATE, WAIVE, declare
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.house import MISFORTUNE_EVERY
from factorum_core.forms.declaring import DECLARE
from factorum_core.forms.endeavour_menu import preview
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Form, Open, Option, Result
from factorum_core.forms.hooks import PromptHooks, RunningPrompts
from factorum_core.forms.rolling import roll_for
from factorum_core.forms.timekeeping import pass_time
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.voyages.rules import NAVIGATION, VOYAGE, WITH, obstacle
from factorum_core.model.categories import base_skill
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import find

USUAL_DAYS = "Usual days: 1 to a neighbour, 5–10 in a sub-sector, 30–60 across a sector."
PACES = {90: "suits voyages, which take months", 30: "one voyage can make a misfortune permanent"}


def _navigator(form: Form, pointed_at: str | None) -> str:
    """The explorer under the cursor, unless only others can navigate. Otherwise ask, offering the best first."""
    party = sheets.whole_party(form.state)
    found = ((who, find(who.skills, NAVIGATION) or find(who.skills, base_skill(NAVIGATION))) for who in party)
    able = dict(sorted(((who.name, skill) for who, skill in found if skill), key=lambda pair: -pair[1].total))
    if pointed_at and (pointed_at in able or not able):
        return pointed_at
    options = [Option(name, note=f"{skill.name} {skill.total}") for name, skill in able.items()]
    options += [Option(who.name) for who in party if who.name not in able]
    return form.choose("navigator", "who navigates", options)


def _on_to_its_die(form: Form, _: Command) -> Open:
    return Open(roll_for(form.state.next_endeavour))


def _ask_terms(form: Form, voyage: Command) -> Command:
    return fill(form, voyage, preview=preview, leave_out=(WHO, WAIVE, TEMPLATE, KEEP), context=[USUAL_DAYS])


def _prompt(form: Form, start: Command) -> Result:
    if reason := phases.a_short_one_is_due(form.state, None) or obstacle(form.state):
        raise Refusal(reason)
    form.title = VOYAGE.title
    voyage = start.but(WHO(_navigator(form, start.get(WHO))))
    if WITH not in voyage and len(fleet := ships.at_hand(form.state)) == 1:
        voyage = voyage.but(WITH(fleet[0].name))
    form.title = " · ".join(filter(None, [VOYAGE.title, voyage[WHO], voyage.get(WITH)]))
    voyage = _ask_terms(form, voyage)
    return form.commit(voyage, then=_on_to_its_die(form, voyage))


class VoyagePrompts(RunningPrompts):
    kind = VOYAGE.key

    def choices(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        return [(Option("Pass time", note="until it arrives, or for a while"), Open(pass_time))] if e.tests else []


class PacePrompts(PromptHooks):
    def set_calendar(self, form: Form) -> None:
        if ledger.is_open(form.unveiled) or MISFORTUNE_EVERY in form.state.house:
            return
        question = question_for(form.state, MISFORTUNE_EVERY.but(default=None, insist=True), settings.rule())
        question.label = "pace"
        question.options = [Option(str(days), note=note) for days, note in PACES.items()]
        form.add(given(settings.rule(), MISFORTUNE_EVERY, form.ask(question)))


SET_SAIL = replace(DECLARE, start=declare(KIND(VOYAGE.key)), prompt=_prompt, rule=_ask_terms, then=_on_to_its_die)
PARTS = (SET_SAIL, VoyagePrompts(), PacePrompts())
