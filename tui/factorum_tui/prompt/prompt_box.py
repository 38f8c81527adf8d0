"""How a prompt looks."""

from factorum_core.forms.form import Option
from factorum_core.model.text import capital
from factorum_tui.drawing.spans import Line, box, fit, lit, paragraphs, styled, width_of, wrap
from factorum_tui.prompt.prompt import Prompt

LEAST_OPTIONS = 4


def option_lines(options: list[Option], cursor: int, width: int, height: int) -> list[Line]:
    """As many as fit, scrolled to keep the cursor in the middle."""
    top = max(0, min(cursor - height // 2, len(options) - height))
    notes = max((width_of(styled(each.note)) for each in options), default=0)
    column = min(max((width_of(styled(each.label)) for each in options), default=0), max(width // 2, width - notes - 3))
    lines = []
    for at, option in enumerate(options[top : top + height], top):
        label = styled(option.label, "dim" if option.blocked else "strong")
        line = styled("▸" if at == cursor else " ", "title") + (fit(label, column) if option.note else label)
        line = fit(line + styled(f"  {option.note}", "bad" if option.blocked else "dim"), width)
        lines.append(lit(line) if at == cursor else line)
    return lines


def draw(prompt: Prompt, width: int, least: int, most: int) -> list[Line]:
    """A box of between `least` and `most` lines, whose height stays steady while its options are filtered."""
    question, inner, options = prompt.question, width - 4, prompt.options()
    context = paragraphs([prompt.warning] if prompt.warning else [], inner, "bad") + paragraphs(question.context, inner)
    if question.takes_text:
        label = styled(f"{question.label} > ", "title")
        entry = label + prompt.entry.draw(inner - width_of(label), masked=question.masked)
        blank = f"blank: {question.blank}" if question.blank and not options else ""
        entry += styled("" if prompt.entry.text else "  " + " · ".join(filter(None, (question.help, blank))), "dim")
    else:
        entry = styled("Enter ", "title") + styled(question.blank or "", "strong")
    told, refused = prompt.consequence()
    consequence = paragraphs(map(capital, told) if refused else told, inner, "bad" if refused else "brass")
    listed = max(len(options), len(question.options))
    abouts = (len(wrap(each.about, inner)) for each in question.options[:50] if each.about)
    reserved = max(len(consequence), 2 if question.preview else 0, *abouts)
    height = max(least, min(most, 3 + len(context) + listed + reserved))
    room = height - 3 - min(listed, LEAST_OPTIONS)
    consequence = consequence[: max(room, 1)]
    if len(context) > (spare := max(room - len(consequence), 0)):
        context = [*context[: spare - 1], styled("…", "dim")] if spare else []
    rows = max(min(listed, height - 3 - len(context) - reserved), min(listed, LEAST_OPTIONS))
    cursor = min(prompt.cursor, len(options) - 1)
    shown = option_lines(options, cursor, inner, rows)
    lines = [*context, entry, *shown, *[[]] * (rows - len(shown)), *consequence]
    note = f"{cursor + 1} of {len(options)}" if len(options) > rows else ""
    return box(lines, width, height, prompt.title, note=note, focused=True)


def key_hints(prompt: Prompt) -> list[tuple[str, str]]:
    question = prompt.question
    extras = ", ".join(each.label for each in question.extras[:3]) + ("…" if len(question.extras) > 3 else "")
    return [
        ("Enter", "accept"),
        *([("↑↓", "choose")] if len(prompt.options()) > 1 else []),
        *([("Tab", extras or "complete")] if extras or question.completes else []),
        *([("Backspace", "back")] if prompt.can_step_back else []),
        ("Esc", "close"),
    ]
