"""The briefing: a card for each character."""

from collections.abc import Sequence

from factorum_core.views.types import Card, Tick
from factorum_tui.drawing.spans import Line, beside, box, headed, styled, wrap

CARD_WIDTH = 56
MARKS = {True: "[x]", False: "[ ]", None: " ✦ "}


def _tick(tick: Tick, width: int) -> list[Line]:
    texts = wrap(f"{tick.text} · spent" if tick.done else tick.text, width - 4)
    return [
        styled(f"{'' if at else MARKS[tick.done]:<4}", "brass") + styled(text, "dim" if tick.done else "good")
        for at, text in enumerate(texts)
    ]


def _contents(card: Card, width: int, *, briefly: bool = False) -> list[Line]:
    ticks = [line for tick in card.ticks for line in _tick(tick, width)]
    facts = headed(card.facts, width, len(card.facts) + 1) if briefly else headed(card.facts, width)
    return ticks + facts or [styled("Nothing but faith.", "dim")]


def briefing(cards: Sequence[Card], width: int) -> list[Line]:
    across = max(width // CARD_WIDTH, 1)
    size = width // across
    lines: list[Line] = []
    if across == 1:  # frames would push a party of five off a small screen
        for card in cards:
            lines.append(styled(card.title, "title") + styled(f"  {card.note}", "dim"))
            lines += [styled("  ") + line for line in _contents(card, size - 4, briefly=True)]
        return lines
    for start in range(0, len(cards), across):
        row = [(card, _contents(card, size - 4)) for card in cards[start : start + across]]
        height = 2 + max(len(inside) for _, inside in row)
        drawn: list[Line] = [[] for _ in range(height)]
        for card, inside in row:
            drawn = beside(drawn, box(inside, size, height, card.title, note=card.note))
        lines += drawn
    return lines
