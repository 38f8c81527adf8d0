"""The mission briefing: a card for each character."""

from factorum_core import boons, sheets
from factorum_core.model.state import Boon, State
from factorum_core.model.text import signed
from factorum_core.views import facts
from factorum_core.views.briefing import Page
from factorum_core.views.briefing import briefing as pages
from factorum_tui.drawing.spans import Line, beside, box, headed, styled, wrap

CARD_WIDTH = 56


def _boon(boon: Boon, width: int) -> list[Line]:
    mark = "[x]" if boon.spent else "[ ]" if boons.BOONS[boon.kind].single_use else " ✦ "
    texts = wrap(boons.word(boon) + " · spent" * boon.spent, width - 4)
    return [
        styled(f"{'' if at else mark:<4}", "brass") + styled(text, "dim" if boon.spent else "good")
        for at, text in enumerate(texts)
    ]


def _contents(state: State, page: Page, width: int) -> tuple[str, list[Line]]:
    """A note for the card's frame, and its lines."""
    lines = [line for boon in page.boons for line in _boon(boon, width)]
    if page.who is None:
        return "", lines + headed(
            [("Base", f"{state.base.name}, defences {signed(state.base.defences)}")] if state.base else [], width
        )
    carried = facts.carried(page.who)
    note = f"Fate {sheets.fate(page.who)} · {page.who.solars:,} {facts.coin(state)}"
    return note, lines + headed(carried, width, len(carried)) or [styled("Nothing but faith.", "dim")]


def briefing(state: State, width: int) -> list[Line]:
    across = max(width // CARD_WIDTH, 1)
    size = width // across
    cards = [(page.title, *_contents(state, page, size - 4)) for page in pages(state)]
    cards = [card for card in cards if card[2]]
    lines: list[Line] = []
    if across == 1:  # frames would push a party of five off a small screen
        for title, note, inside in cards:
            lines += [styled(title, "title") + styled(f"  {note}", "dim"), *(styled("  ") + line for line in inside)]
        return lines
    for start in range(0, len(cards), across):
        row = cards[start : start + across]
        height = 2 + max(len(inside) for _, _, inside in row)
        drawn: list[Line] = [[] for _ in range(height)]
        for title, note, inside in row:
            drawn = beside(drawn, box(inside, size, height, title, note=note))
        lines += drawn
    return lines
