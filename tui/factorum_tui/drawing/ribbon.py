"""The two lines at the top of every screen: the campaign, and the phase."""

from factorum_core import dates, sheets
from factorum_core.state import Phase, State
from factorum_core.text import figure
from factorum_tui.drawing import gauges
from factorum_tui.drawing.ink import Line, clip, ink, joined, spread, width_of

HEIGHT = 2


def ribbon(state: State, width: int, news: list[Line]) -> list[Line]:
    """As many pieces of `news` as fit stand at the right of the phases."""
    when = ink(f"   {dates.date(state)}", "text") + ink(f"   Downtime {state.downtime}", "dim")
    profit: Line = []
    if sheets.uses_profit(state):
        trend = gauges.sparkline(state.profit_trail, (width - 64) // 4) if width >= 96 else []
        profit = trend + ink(" Profit Factor ", "dim") + ink(f"{figure(state.profit)} ", "title")
    title = clip(ink(f" {state.title}", "title"), width - width_of(when + profit) - 1)
    steps = (ink(f"[{each.upper()}]", "inverse") if each is state.phase else ink(each.title(), "dim") for each in Phase)
    phases = ink(" ") + joined(steps, ink(" ▸ ", "frame"))
    room, gap = width - width_of(phases) - 3, ink(" · ", "frame")
    shown = news[:1] + [each for at, each in enumerate(news) if at and width_of(joined(news[: at + 1], gap)) <= room]
    return [spread(title + when, profit, width), spread(phases, clip(joined(shown, gap), room) + ink(" "), width)]
