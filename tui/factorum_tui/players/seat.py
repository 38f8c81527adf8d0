"""`factorum seat`: the display with one player's own sheet, from which they propose, and make rolls handed to them."""

from functools import cache

from factorum_core.forms.form import Commit, Result
from factorum_core.forms.seats.seat import WeekView
from factorum_core.forms.seats.sending import Sending
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_core.model.records import Id
from factorum_core.model.text import capital
from factorum_core.views.types import Facts, LogLine, facts
from factorum_saves.players import REPORTS, Answer, Feed
from factorum_tui.drawing.spans import Line, box, headed, hints, paragraphs, sections, styled
from factorum_tui.players.display import Onlooker
from factorum_tui.prompt import prompt_box
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt

KEYS = (("Enter", "sheet"), ("g", "group"), ("r", "results"), ("l", "log"), ("T", "theme"), ("q", "leave"))
LEDGERS = {"r": ("Reports", REPORTS), "l": ("Log", tuple(Topic))}
ENTRIES_A_PAGE = 100
OLDER, NEWER = "n", "p"


def _verdict(answer: Answer) -> str:
    words = f", “{answer.words}”" if answer.status == "declined" else f". {answer.words}"
    return f"{answer.label}: {answer.verdict}{words if answer.words else ''}"


def _week(week: WeekView) -> list[str]:
    until = f"open until {week.deadline}" if week.deadline else "open"
    return [
        until,
        *(["you are done"] if week.done else []),
        *([f"then choose {week.finish.label}"] if week.finish else []),
    ]


def _entries(entries: list[LogLine], width: int) -> list[Line]:
    lines, date = list[Line](), ""
    for entry in entries:
        if entry.date != date:
            date = entry.date
            lines.append(styled(date, "brass"))
        lines += paragraphs([entry.text], width)
        lines += paragraphs((f"{test.who}: {test.working()}" for test in entry.tests), width, "dim")
        lines.append([])
    return lines or paragraphs(["Nothing is recorded here yet."], width, "dim")


class Ledger(Page):
    """The public entries on some topics, each whole and the newest first. It stays as it was when it was opened."""

    def __init__(self, feed: Feed, title: str, topics: tuple[Topic, ...]) -> None:
        super().__init__(f"{title}, newest first", lambda _: [])
        self._feed, self._topics = feed, topics
        self._turn_to(0)

    def _turn_to(self, start: int) -> None:
        entries = self._feed.log(self._topics, start, start + ENTRIES_A_PAGE + 1)
        self.lines = cache(lambda width: _entries(entries[:ENTRIES_A_PAGE], width))
        self.top, self._start, self._has_older = 0, start, len(entries) > ENTRIES_A_PAGE

    def scroll(self, key: str) -> bool:
        if key == OLDER and self._has_older:
            self._turn_to(self._start + ENTRIES_A_PAGE)
        elif key == NEWER and self._start:
            self._turn_to(self._start - ENTRIES_A_PAGE)
        return super().scroll(key)

    def hints(self, width: int, height: int) -> list[tuple[str, str]]:
        older, newer = [(OLDER, "older")] if self._has_older else [], [(NEWER, "newer")] if self._start else []
        return [*older, *newer, *super().hints(width, height)]


class Player(Onlooker):
    def __init__(self, feed: Feed, character: Id, *, light: bool = False) -> None:
        self.character = character
        self.layer: Prompt | Page | None = None
        self.message = ""
        super().__init__(feed, light=light)

    def load(self) -> None:
        reading = self.feed.reading()
        self.view, self.seat, self.answers = reading.place(self.character)
        self.own, self.results = self.seat.view(), reading.results(self.character)

    def follow(self) -> None:
        if isinstance(self.layer, Prompt) and not self.layer.closed:
            with self.layer.following():
                super().follow()
        else:
            super().follow()

    # What a prompt needs

    def carry_out(self, result: Result) -> None:
        assert isinstance(result, Sending)
        self.feed.send(self.character, result)
        self.follow()

    def foresee(self, result: Commit) -> object:
        return result

    # Keys

    def paste(self, text: str) -> None:
        if isinstance(self.layer, Prompt):
            self.layer.paste(text)

    def press(self, key: str) -> None:
        self.message = ""
        try:
            self._press(key)
        except Refusal as refusal:
            self.layer, self.message = None, capital(str(refusal))

    def _press(self, key: str) -> None:
        if layer := self.layer:
            if isinstance(layer, Page):
                layer.scroll(key)
            else:
                layer.press(key)
            self.layer = None if layer.closed else layer
        elif key in ("a", " "):
            self.layer = Prompt(lambda answers, _: self.seat.ask(answers), self)
        elif key in ("enter", "?"):
            self.layer = Page(self.own.name, self._whole_sheet)
        elif key == "g":
            self.layer = Page("The group", self._group)
        elif key in LEDGERS:
            self.layer = Ledger(self.feed, *LEDGERS[key])
        elif key == "T":
            self.light = not self.light
        else:
            super().press(key)

    # Drawing

    def _facts(self, most: int | None = None) -> Facts:
        """What needs the player now, and then their sheet. `most` limits their proposals, and shortens the rest."""
        own = self.own
        waiting = [" · ".join([f"{it.label}: {it.note}", *it.terms]) for it in reversed(own.waiting)]
        answered = [_verdict(answer) for answer in self.answers if answer.downtime == own.downtime]
        results = [result.text for result in (*own.thrown, *self.results)][: most and 1]
        left = [f"{budget.left:,} {budget.left_label}" for budget in own.budgets if budget.left != budget.value]
        now = facts(
            ("For you", [call.label for call in own.calls]),
            ("The week", _week(own.week) if own.week else []),
            *(("Proposed", [text]) for text in [*waiting, *answered][:most]),
            *(("Latest", [text]) for text in results),
            ("That leaves", left),
            *(("Underway", [f"{row.label}: {row.status.text}", *row.gist]) for row in own.underway),
        )
        return now + (own.sheet[:1] if now and most else own.sheet)

    def _whole_sheet(self, width: int) -> list[Line]:
        return headed(self._facts(), width) + sections(self.own.more, width)

    def _group(self, width: int) -> list[Line]:
        return sections(self.own.group, width)[1:] or paragraphs(["It holds nothing yet."], width, "dim")

    def draw(self, width: int, height: int) -> list[Line]:
        if isinstance(self.layer, Page):
            return self.layer.draw(width, height)
        summary = headed(self._facts(2), width - 4, min(max(height // 4, 6), 10) - 2)
        least = max(len(summary) + 2, 6)
        if self.layer:
            foot = [*prompt_box.draw(self.layer, width, least, 17), hints(prompt_box.key_hints(self.layer), width)]
        else:
            summary = paragraphs([self.message], width - 4, "bad") if self.message else summary
            keys = (("a", "answer" if self.own.calls else "propose"), *KEYS)
            foot = [*box(summary, width, least, self.own.name, focused=True), hints(keys, width)]
        return super().draw(width, height - least - 1)[: height - len(foot)] + foot
