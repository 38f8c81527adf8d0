"""One player's seat: their own sheet, and the prompt with which they propose. It holds only the players' copy."""

from typing import NamedTuple

from msgspec import Struct

from factorum_core.common import proposals
from factorum_core.common.declare import declaration_fields
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import kind_of, label, worded
from factorum_core.forms import endeavour_menu, sketches
from factorum_core.forms.form import Commit, Form, Question, Result, run
from factorum_core.language.parsing import parse
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import listing
from factorum_core.views import endeavours, redaction, roster, sheet_changes
from factorum_core.views.types import Facts, Section, facts


class SeatView(Struct, frozen=True):
    name: str
    downtime: int
    sheet: Facts
    more: tuple[Section, ...]  # their endeavours, and what the party holds


class Checked(NamedTuple):
    """A proposal that is fit to be stored."""

    proposed: proposals.Proposed
    who: str
    label: str


class Seat:
    def __init__(self, state: State, character: Id) -> None:
        self._state = redaction.for_players(state)
        self._character = character
        self._changes = sheet_changes.for_seat(state, character)

    def view(self) -> SeatView:
        state, who = self._state, CHARACTERS.by_id(self._state, self._character)
        if who is None:
            return SeatView("Empty seat", state.downtime, facts(("Sheet", ["not in the campaign"])), ())
        own = [e for e in state.endeavours if who.id in e.members + e.helpers]
        underway = [f"{label(state, e)}: {' · '.join(endeavours.wording(e).gist(state, e))}" for e in own]
        groups = (Section(group.name, group.facts) for group in roster.groups(state) if group.facts)
        more = (*self._changes, *(endeavours.details(state, e) for e in own), *groups)
        return SeatView(who.name, state.downtime, facts(("Underway", underway)) + roster.sheet(state, who), more)

    def ask(self, answers: dict[str, str]) -> Question | Result:
        """The next question of a proposal, or a `Commit` whose one line is the proposal."""
        return run(self._propose, Form(self._state, self._state, answers))

    def _propose(self, form: Form) -> Commit:
        state = form.state
        who = sheets.check_present(sheets.character_by_id(state, self._character))
        if phases.DECLARE.obstacle(state):
            raise Refusal(worded(state, "endeavours can be proposed once this round is settled, or the {mission} over"))
        form.title = endeavour_menu.heading(state, "Propose", who)
        start = endeavour_menu.choose(form, who, proposals.may_propose)
        assert not isinstance(start, str)
        withheld = [field for field in declaration_fields(start.kind) if field.gm_only]
        declaration = endeavour_menu.fill_in(form, start, withheld, "proposes it")
        if lacking := sketches.sketch(state, declaration).lacking:
            form.confirm("asks the GM to overrule", [f"This needs {listing(lacking)}."], key="+overrule")
        return form.commit(declaration)

    def check(self, line: str) -> Checked:
        """Refuses a line that this player may not propose, or that could not be declared."""
        proposed = proposals.propose(self._state, self._character, line)
        sketch = sketches.sketch(self._state, parse(self._state, proposed.line))
        title = kind_of(sketch.endeavour).label(sketch.state, sketch.endeavour)
        return Checked(proposed, sheets.character_by_id(self._state, self._character).name, title)
