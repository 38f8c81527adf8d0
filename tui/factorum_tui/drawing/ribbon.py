"""The two lines at the top of every screen: the campaign, and the phase."""

from factorum_core.model.text import figure
from factorum_core.views.types import Header
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import Line, clip, joined, spread, styled, width_of

HEIGHT = 2


def ribbon(header: Header, width: int, news: list[Line]) -> list[Line]:
    """The two top lines, with as many pieces of `news` as fit at the right of the phases."""
    when = styled(f"   {header.date}" if header.date else "", "text") + styled(f"   Downtime {header.downtime}", "dim")
    figures: Line = []
    for reading in header.figures:
        figures += gauges.sparkline(reading.trail, (width - 64) // 4) if width >= 96 else []
        figures += styled(f" {reading.label} ", "dim") + styled(f"{figure(reading.value)} ", "title")
    title = clip(styled(f" {header.title}", "title"), width - width_of(when + figures) - 1)
    steps = (
        styled(f"[{phase.upper()}]", "inverse") if phase == header.phase else styled(phase.title(), "dim")
        for phase in header.phases
    )
    phases = styled(" ") + joined(steps, styled(" ▸ ", "frame"))
    room, gap = width - width_of(phases) - 3, styled(" · ", "frame")
    shown = news[:1] + [item for at, item in enumerate(news) if at and width_of(joined(news[: at + 1], gap)) <= room]
    return [spread(title + when, figures, width), spread(phases, clip(joined(shown, gap), room) + styled(" "), width)]
