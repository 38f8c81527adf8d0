"""A voyage in words: its die and the days gone, with no length to measure them against."""

from collections import Counter
from fractions import Fraction

from msgspec import structs

from factorum_core.games.rogue_trader.voyages.passage import Passage, is_off_course, multiplier
from factorum_core.games.rogue_trader.voyages.rules import ESTIMATE, VOYAGE, ship_of
from factorum_core.model import dates
from factorum_core.model.checks import Test
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count
from factorum_core.views.endeavours import EndeavourWording, outlook
from factorum_core.views.game_views import FeatureViews, Json
from factorum_core.views.types import Badge, Facts, facts

FRACTIONS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def _times(test: Test) -> str:
    return f"×{FRACTIONS.get(multiplier(test), multiplier(test))}"


class VoyageWording(EndeavourWording):
    kind = VOYAGE.key

    def status(self, state: State, e: Endeavour) -> Badge:
        days_gone = state.day - Passage.of(e).began
        return Badge(f"{count(days_gone, 'day')} out" if days_gone else "just left", "plain")

    def gist(self, state: State, e: Endeavour) -> list[str]:
        if not e.tests:
            return outlook(state, e)
        estimate = [f"reckoned at {count(e[ESTIMATE], 'warp day')}"] if ESTIMATE in e else []
        return [f"{ship_of(state, e).name} is under way", e.tests[0].told(), *estimate]

    def after_roll(self, state: State, e: Endeavour) -> str:
        astray = ", and off course" if is_off_course(e.tests[0]) else ""
        return f"The usual days in the warp {_times(e.tests[0])}{astray}"

    def spread(self, state: State, faces: list[Test]) -> Facts:
        lengths = Counter(map(_times, faces))
        return facts(
            ("Length", [f"{number} give {times}" for times, number in lengths.items()]),
            ("Off course", [count(sum(map(is_off_course, faces)), "face")]),
        )

    def in_chronicle(self, state: State, e: Endeavour) -> str:
        return f"{ship_of(state, e).name} under way since {dates.date(state, Passage.of(e).began)}"


class VoyageViews(FeatureViews):
    def endeavour_json(self, e: Endeavour, *, secrets: bool) -> Json:
        sealed = Passage.of(e).sealed if secrets and Passage.key in e.data else None
        return {"sealed": structs.asdict(sealed)} if sealed else {}


PARTS = (VoyageWording(), VoyageViews())
