"""`factorum seat`: the display with one player's own sheet, from which they can propose endeavours and do no more."""

from contextlib import suppress

from textual.geometry import Size

from factorum_core import sheets
from factorum_core.endeavours import kind_of
from factorum_core.endeavours.background import BACKGROUND, GM_TERMS
from factorum_core.engine import phases
from factorum_core.forms import declaring
from factorum_core.forms.form import Action, Form
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Character
from factorum_core.model.text import capital, find, listing
from factorum_core.verbs.declaring import KEEP, WAIVE
from factorum_core.views import facts, sketches
from factorum_saves.players import TAIL, Feed, Proposal
from factorum_tui.drawing.spans import Line, box, headed, hints, paragraphs, styled
from factorum_tui.players import board
from factorum_tui.players.display import Display, Onlooker
from factorum_tui.prompt import prompt_box
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt
from factorum_tui.widgets.panel import Painter

KEYS = (("a", "propose an endeavour"), ("Enter", "your sheet and odds"), ("T", "theme"), ("q", "leave"))
VERDICTS = {
    "waiting": "waits for the GM",
    "accepted": "accepted",
    "changed": "accepted with changes",
    "declined": "declined",
}


class Player(Onlooker):
    def __init__(self, feed: Feed, name: str, *, light: bool = False) -> None:
        super().__init__(feed, light=light)
        self.who = sheets.once_called(self.view.state, name)
        self.layer: Prompt | Page | None = None
        self.message = ""
        self.follow()

    def follow(self) -> None:
        super().follow()
        self.who = self._character()
        still_free = [name for name in self.who.former_names if not find(self.view.state.characters, name)]
        self.proposals = self.feed.proposals([self.who.name, *still_free])

    def _character(self) -> Character:
        """Followed through a rename, and back again if that is undone."""
        for name in (self.who.name, *reversed(self.who.former_names)):
            with suppress(Refusal):
                return sheets.once_called(self.view.state, name)
        return Character(self.who.name, "absent", former_names=self.who.former_names)

    def _propose(self, form: Form) -> Action:
        state = form.state
        who = sheets.present(state, self.who.name)
        if phases.obstacle(state, "declare"):
            raise Refusal("endeavours can be proposed once the GM has settled this round or ended the mission")
        form.title = declaring.heading(state, "Propose", who)
        choices = declaring.starts(
            state, who, ("individual", "background") if sheets.uses_profit(state) else ("individual",)
        )
        chosen = form.answers.get("+kind") or form.choose("+kind", "endeavour", declaring.menu(state, choices))
        if chosen not in choices:
            raise Refusal("that choice is no longer open")
        withheld = [field.key for field in (WAIVE, KEEP, *(GM_TERMS if chosen == BACKGROUND.key else ()))]
        declaration = declaring.fill_in(form, choices[chosen][1], leave_out=withheld, confirm="proposes it")
        sketch = sketches.sketch(state, declaration)
        if sketch.lacking:
            form.confirm("asks the GM to overrule", [f"This needs {listing(sketch.lacking)}."], key="+overrule")
        label = kind_of(sketch.endeavour).label(sketch.endeavour)

        def action() -> None:
            self.feed.propose(who.name, language.spell(declaration), label)
            self.follow()

        return action

    def paste(self, text: str) -> None:
        if isinstance(self.layer, Prompt):
            self.layer.paste(text)

    def press(self, key: str) -> None:
        self.message = ""
        if layer := self.layer:
            if isinstance(layer, Page):
                layer.scroll(key)
            else:
                layer.press(key)
            self.layer = None if layer.closed else layer
        elif key in ("a", " "):
            try:
                self.layer = Prompt(self._propose, lambda: self.view.state)
            except Refusal as refusal:
                self.message = capital(str(refusal))
        elif key in ("enter", "?"):
            self.layer = Page(self.who.name, self._whole_sheet)
        elif key == "T":
            self.light = not self.light
        else:
            super().press(key)

    def _verdict(self, proposal: Proposal) -> str:
        """The inbox is outside the undo history, so the log has the last word on whether an acceptance stands."""
        log = self.view.log
        in_sight = len(log) < TAIL or log[0].downtime < proposal.downtime
        if proposal.told and in_sight and all(entry.text != proposal.told for entry in log):
            return "accepted, but since taken back or corrected"
        words = proposal.told if proposal.status == "changed" else proposal.answer
        return VERDICTS[proposal.status] + (f", “{words}”" if words else "")

    def own_facts(self, proposals: int) -> facts.Facts:
        state = self.view.state
        current = [each for each in self.proposals if each.downtime in (0, state.downtime)]
        answers = [f"{each.label}: {self._verdict(each)}" for each in reversed(current)]
        own = [f"{kind_of(e).label(e)}: {facts.gist(state, e)}" for e in state.endeavours if self.who.name in e.members]
        told = [*(("Proposed", answer) for answer in answers[:proposals]), ("Underway", " · ".join(own))]
        return [*((heading, text) for heading, text in told if text), *facts.sheet(state, self.who)]

    def _whole_sheet(self, width: int) -> list[Line]:
        state = self.view.state
        lines = headed(self.own_facts(len(self.proposals)), width)
        for e in state.endeavours:
            if self.who.name in e.members + e.helpers:
                lines += [[], styled(kind_of(e).label(e), "brass"), *headed(facts.endeavour(state, e), width)]
        return [*lines, [], styled("The party", "brass"), *headed(facts.party(state), width)]

    def draw(self, width: int, height: int) -> list[Line]:
        if isinstance(self.layer, Page):
            return self.layer.draw(width, height)
        told = headed(self.own_facts(2), width - 4, min(max(height // 4, 6), 10) - 2)
        least = max(len(told) + 2, 6)
        if self.layer:
            foot = [*prompt_box.draw(self.layer, width, least, 17), hints(prompt_box.key_hints(self.layer), width)]
        else:
            told = paragraphs([self.message], width - 4, "bad") if self.message else told
            foot = [*box(told, width, least, self.who.name, bold="brass"), hints(KEYS, width)]
        return board.draw(self.view, width, height - least - 1, self.turn)[: height - len(foot)] + foot


class Seat(Display):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.player = player

    def draw(self, size: Size) -> Painter:
        return self.player.draw
