"""Messages that stay in sight whatever else is open, a line each."""

from collections.abc import Sequence

from msgspec import Struct

from factorum_tui.drawing.spans import Line, plain, spread, styled
from factorum_tui.widgets.panel import Panel


class Alert(Struct, frozen=True):
    text: str
    way_out: str = ""  # at the right, and never cut


def _line(alert: Alert, width: int) -> Line:
    words = spread(styled(f" {alert.text}"), styled(f"{alert.way_out} "), width - 2)
    edge = styled("┃", "brass")
    return edge + styled(plain(words), "inverse") + edge


class Alerts(Panel):
    def show_alerts(self, alerts: Sequence[Alert], width: int) -> None:
        self.show_lines([_line(alert, width) for alert in alerts])
