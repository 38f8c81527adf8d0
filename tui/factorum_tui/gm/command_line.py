"""The two lines that are typed freely: a command after `:`, and a filter after `/`."""

from factorum_core.common.declare import KIND, declare
from factorum_core.engine.rulebook import kind_named, rulebook
from factorum_core.forms.form import Option
from factorum_core.language import completion, history_verbs, parsing
from factorum_core.language.tokens import is_blank
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import capital
from factorum_saves.history.steps import Result
from factorum_saves.store.preferences import Preferences
from factorum_tui.drawing.spans import Line, box, paragraphs, styled
from factorum_tui.gm.actions import open_prompt
from factorum_tui.gm.flows import undoing
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.line_editor import LineEditor
from factorum_tui.prompt.prompt_box import option_lines

SUGGESTIONS = 5


def _tells_a_secret(state: State, line: str, result: Result) -> bool:
    """Whether a line must stay out of the history, from which one key would put it before the players."""
    verb, texts = parsing.texts(state, line)
    book = rulebook(state)
    of_a_kind = kind_named(state, texts[KIND.key]).fields if verb is declare else ()
    sealed = any(field.secret and field.key in texts for field in (*book.keys(verb), *of_a_kind))
    unseen = any(entry.secret for entry in result.entries) and not verb.reveals
    return sealed or unseen or verb is history_verbs.amend or not (result.entries or result.notice)


class CommandLine:
    def __init__(self, dash: DashboardState) -> None:
        self.dash = dash
        self.entry = LineEditor()
        self.closed = False
        self.error = ""
        self._history = [*dash.preferences.typed.get(dash.campaign.name, []), ""]
        self._recalled = len(self._history) - 1
        self._cycle: tuple[list[completion.Completion], int] | None = None  # while Tab is pressed again and again

    def paste(self, text: str) -> None:
        self.entry.insert(text)
        self._cycle = None

    def press(self, key: str) -> None:
        cycle, self._cycle, self.error = self._cycle, None, ""
        if key == "escape" or (key == "backspace" and not self.entry.text):
            self.closed = True
        elif key == "enter":
            self._run()
        elif key in ("up", "down"):
            self._history[self._recalled] = self.entry.text
            self._recalled = max(0, min(len(self._history) - 1, self._recalled + (1 if key == "down" else -1)))
            self.entry = LineEditor(self._history[self._recalled])
        elif key in ("tab", "shift+tab"):
            step = 1 if key == "tab" else -1
            suggestions, at = cycle or (completion.complete(self.dash.state, self.entry.text), min(-step, 0))
            if suggestions:
                at = (at + step) % len(suggestions)
                self.entry = LineEditor(suggestions[at].line)
                self._cycle = (suggestions, at) if len(suggestions) > 1 else None
        else:
            self.entry.press(key)

    def _run(self) -> None:
        line, name = self.entry.text.strip(), self.dash.campaign.name

        def keep(preferences: Preferences) -> None:
            others = [earlier for earlier in preferences.typed.get(name, []) if earlier != line]
            preferences.typed[name] = [*others, line]

        try:
            state = self.dash.state
            if not line:
                open_prompt(self.dash, "any command")
            elif line.casefold() == history_verbs.undo.name:
                undoing.undo(self.dash)
            elif not is_blank(line) and not _tells_a_secret(state, line, self.dash.run(line)):
                self.dash.remember(keep)
            self.closed = True
        except Refusal as refusal:
            self.error = str(refusal)

    def draw(self, width: int, least: int, most: int) -> list[Line]:
        suggestions, at = self._cycle or (completion.complete(self.dash.state, self.entry.text), -1)
        options = [
            Option(suggestion.word, note=suggestion.note)
            for suggestion in suggestions
            if suggestion.line.strip() != self.entry.text or self._cycle
        ]
        below = (
            paragraphs([capital(self.error)], width - 4, "bad")
            if self.error
            else option_lines(options, at, width - 4, SUGGESTIONS)
        )
        lines = [styled(": ", "title") + self.entry.draw(width - 6), *below]
        example = completion.example(self.dash.state, self.entry.text)
        return box(lines, width, min(max(least, SUGGESTIONS + 3), most), "Command", foot=example, focused=True)

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("Enter", "run" if self.entry.text else "choose from a list"),
            ("Tab", "complete"),
            ("↑↓", "history"),
            ("Esc", "close"),
        ]


class FilterLine:
    def __init__(self, dash: DashboardState) -> None:
        self.dash = dash
        self.entry = LineEditor(dash.pane.filter)
        self.closed = False

    def paste(self, text: str) -> None:
        self.entry.insert(text[:200])
        self.dash.pane.filter = self.entry.text

    def press(self, key: str) -> None:
        self.closed = key in ("escape", "enter") or (key == "backspace" and not self.entry.text)
        self.entry.press(key)
        self.dash.pane.filter = "" if key == "escape" else self.entry.text
        self.dash.log.to_end()

    def draw(self, width: int, least: int, most: int) -> list[Line]:
        how = ["@name for a character, #kind for a kind of entry (#roll, #note, #money…), and any words."]
        lines = [
            styled("/ ", "title") + self.entry.draw(width - 6),
            *paragraphs(how if self.dash.pane is self.dash.log else [], width - 4, "dim"),
        ]
        return box(lines, width, least, f"Filter {self.dash.pane.title}", focused=True)

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "keep the filter"), ("Esc", "clear it")]
