"""`factorum seat`: the display with one player's own sheet, from which they can propose endeavours and do no more."""

from typing import Any

from textual.geometry import Size

from factorum_core.forms.form import Commit, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.text import capital
from factorum_core.views.types import Facts, facts
from factorum_saves.players import Answer, Feed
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


def _verdict(answer: Answer) -> str:
    words = f", “{answer.words}”" if answer.words and answer.status != "accepted" else ""
    return f"{answer.label}: {VERDICTS[answer.status]}{words}"


class Player(Onlooker):
    def __init__(self, feed: Feed, character: Id, *, light: bool = False) -> None:
        self.character = character
        self.layer: Prompt | Page | None = None
        self.message = ""
        super().__init__(feed, light=light)

    def load(self) -> None:
        self.view, self.seat, self.answers = self.feed.place(self.character)
        self.own = self.seat.view()

    def follow(self) -> None:
        if isinstance(self.layer, Prompt) and not self.layer.closed:
            with self.layer.following():
                super().follow()
        else:
            super().follow()

    # What a prompt needs

    def _ask(self, answers: dict[str, str], kept: dict[str, Any]) -> Question | Result:
        return self.seat.ask(answers)

    def carry_out(self, result: Result) -> None:
        assert isinstance(result, Commit)
        self.feed.propose(self.character, result.lines[-1])
        self.follow()

    def foresee(self, result: Commit) -> object:
        return result.lines

    # Keys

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
                self.layer = Prompt(self._ask, self)
            except Refusal as refusal:
                self.message = capital(str(refusal))
        elif key in ("enter", "?"):
            self.layer = Page(self.own.name, self._whole_sheet)
        elif key == "T":
            self.light = not self.light
        else:
            super().press(key)

    # Drawing

    def _facts(self, proposals: int) -> Facts:
        current = [each for each in reversed(self.answers) if each.downtime in (0, self.own.downtime)]
        return facts(*(("Proposed", [_verdict(each)]) for each in current[:proposals])) + self.own.sheet

    def _whole_sheet(self, width: int) -> list[Line]:
        lines = headed(self._facts(len(self.answers)), width)
        for section in self.own.more:
            lines += [[], styled(section.title, "brass"), *headed(section.facts, width)]
        return lines

    def draw(self, width: int, height: int) -> list[Line]:
        if isinstance(self.layer, Page):
            return self.layer.draw(width, height)
        told = headed(self._facts(2), width - 4, min(max(height // 4, 6), 10) - 2)
        least = max(len(told) + 2, 6)
        if self.layer:
            foot = [*prompt_box.draw(self.layer, width, least, 17), hints(prompt_box.key_hints(self.layer), width)]
        else:
            told = paragraphs([self.message], width - 4, "bad") if self.message else told
            foot = [*box(told, width, least, self.own.name, bold="brass"), hints(KEYS, width)]
        return board.draw(self.view, width, height - least - 1, self.turn)[: height - len(foot)] + foot


class Seat(Display):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.player = player

    def draw(self, size: Size) -> Painter:
        return self.player.draw
