"""The two lines at the top of every screen: the campaign, and the phase."""

from factorum_core import sheets
from factorum_core.model import dates
from factorum_core.model.state import Phase, State
from factorum_core.model.text import figure
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import Line, clip, joined, spread, styled, width_of

HEIGHT = 2


def ribbon(state: State, width: int, news: list[Line]) -> list[Line]:
    """As many pieces of `news` as fit stand at the right of the phases."""
    when = styled(f"   {dates.date(state)}", "text") + styled(f"   Downtime {state.downtime}", "dim")
    profit: Line = []
    if sheets.uses_profit(state):
        trend = gauges.sparkline(state.profit_trail, (width - 64) // 4) if width >= 96 else []
        profit = trend + styled(" Profit Factor ", "dim") + styled(f"{figure(state.profit)} ", "title")
    title = clip(styled(f" {state.title}", "title"), width - width_of(when + profit) - 1)
    steps = (
        styled(f"[{each.upper()}]", "inverse") if each is state.phase else styled(each.title(), "dim") for each in Phase
    )
    phases = styled(" ") + joined(steps, styled(" ▸ ", "frame"))
    room, gap = width - width_of(phases) - 3, styled(" · ", "frame")
    shown = news[:1] + [each for at, each in enumerate(news) if at and width_of(joined(news[: at + 1], gap)) <= room]
    return [spread(title + when, profit, width), spread(phases, clip(joined(shown, gap), room) + styled(" "), width)]
