"""The latest roll or revealed report, large."""

from factorum_core.checks import Test
from factorum_core.log import Entry, Topic
from factorum_core.state import Phase
from factorum_core.text import figure
from factorum_core.views.players import PlayersView
from factorum_tui.drawing import banner
from factorum_tui.drawing.ink import Line, Role, fit, ink, width_of, wrap

Words = list[tuple[str, Role]]


def latest(view: PlayersView) -> Entry | None:
    """Nothing from before a mission began or ended stays on the stage."""
    for entry in reversed(view.log):
        if entry.topic in (Topic.ROLL, Topic.REPORT):
            return entry
        if entry.topic is Topic.MISSION:
            return None
    return None


def _role(test: Test) -> Role:
    return "good" if test.success else "bad"


def _headlines(view: PlayersView, entry: Entry | None) -> list[Words]:
    """Ways to put it, longest first."""
    if entry is None:
        return [[("MISSION" if view.state.phase is Phase.MISSION else "AT EASE", "brass")]]
    if not entry.tests:
        return [[("REPORT", "brass")]] if entry.topic is Topic.REPORT else []
    if len(entry.tests) > 1:
        return [[(f"{test.result:02}  ", _role(test)) for test in entry.tests]]
    (test,) = entry.tests
    dice: Words = [(f"{test.result:02}", "strong"), (f" v {figure(test.target).replace(',', '')}   ", "dim")]
    return [
        [*dice, ("CRITICAL" if test.critical else test.verdict.upper(), _role(test))],
        [(dice[0][0], _role(test)), dice[1]],
    ]


def draw(view: PlayersView, width: int, height: int) -> list[Line]:
    entry = latest(view)
    text = entry.text if entry else view.log[-1].text if view.log else "The chronicle is about to begin."
    words = [ink(line, "strong") for line in wrap(text, min(width, 110))]
    large: list[Line] = []
    for scale in (4, 3, 2, 1):
        fitting = (banner.banner(each, scale) for each in _headlines(view, entry))
        if not large and banner.height(scale) + min(len(words), 3) <= height:
            large = next((lines for lines in fitting if width_of(lines[0]) <= width), [])
    lines = [*large, *[[]] * (bool(large) and len(large) + len(words) + 1 < height), *words][:height]
    return [[]] * ((height - len(lines)) // 2) + [fit(line, width, "centre") for line in lines]
