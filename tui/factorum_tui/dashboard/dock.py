"""The box at the foot of the dashboard: the open prompt, else a peek, a notice, or the details of a row."""

from factorum_tui.dashboard import keys, pages
from factorum_tui.dashboard.desk import Desk, Notice
from factorum_tui.drawing.ink import Line, box, headed, hints, ink, paragraphs
from factorum_tui.prompt import drawing
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt


def _notice(notice: Notice, width: int, least: int, most: int) -> list[Line]:
    lines = [line for text, role in notice.lines for line in paragraphs([text], width - 4, role)]
    if len(lines) > most - 2:
        lines = [ink("… and more before this, in the log", "dim"), *lines[3 - most :]]
    return box(lines, width, max(least, len(lines) + 2), notice.title, bold=notice.role)


def draw(desk: Desk, width: int, least: int, most: int) -> list[Line]:
    """With the footer beneath it."""
    layer, footer = desk.layer, keys.footer(desk) if desk.layer is None else []
    if isinstance(layer, Prompt):
        before = _notice(desk.notice, width, 0, 5) if desk.notice else []
        lines = before + drawing.draw(layer, width, least, most - len(before))
        footer = drawing.key_hints(layer, parks=layer.worth_parking and desk.opened is not None)
    elif layer and not isinstance(layer, Page):
        lines, footer = layer.draw(width, least, most), layer.hints()
    elif desk.peeking:
        told = headed(pages.secrets(desk.sight, desk.subject), width - 4, most - 2)
        lines = box(told, width, max(least, len(told) + 2), "Behind the veil", note="until the next key", bold="secret")
    elif desk.notice:
        lines = _notice(desk.notice, width, least, most)
    else:
        title, facts = pages.details(desk.sight, desk.subject)
        lines = box(headed(facts, width - 4, least - 2), width, least, title)
    return [*lines, hints(footer or [("?", "help")], width)]
