"""The box at the foot of the dashboard: the open prompt, else a peek, a notice, or the details of a row."""

from factorum_tui.drawing.spans import Line, box, headed, hints, paragraphs, styled
from factorum_tui.gm import bindings, pages
from factorum_tui.gm.state import DashboardState, Notice
from factorum_tui.prompt import prompt_box
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt


def _notice(notice: Notice, width: int, least: int, most: int) -> list[Line]:
    lines = [line for text, role in notice.lines for line in paragraphs([text], width - 4, role)]
    if len(lines) > most - 2:
        lines = [styled("… and more before this, in the log", "dim"), *lines[3 - most :]]
    return box(lines, width, max(least, len(lines) + 2), notice.title, bold=notice.role)


def draw(dash: DashboardState, width: int, least: int, most: int) -> list[Line]:
    """With the footer beneath it."""
    layer, footer = dash.layer, bindings.footer(dash) if dash.layer is None else []
    if isinstance(layer, Prompt):
        before = _notice(dash.notice, width, 0, 5) if dash.notice else []
        lines = before + prompt_box.draw(layer, width, least, most - len(before))
        footer = prompt_box.key_hints(layer, parks=layer.worth_parking and dash.opened is not None)
    elif layer and not isinstance(layer, Page):
        lines, footer = layer.draw(width, least, most), layer.hints()
    elif dash.peeking:
        told = headed(pages.secrets(dash.visible, dash.subject), width - 4, most - 2)
        lines = box(told, width, max(least, len(told) + 2), "Behind the veil", note="until the next key", bold="secret")
    elif dash.notice:
        lines = _notice(dash.notice, width, least, most)
    else:
        title, facts = pages.details(dash.visible, dash.subject)
        lines = box(headed(facts, width - 4, least - 2), width, least, title)
    return [*lines, hints(footer or [("?", "help")], width)]
