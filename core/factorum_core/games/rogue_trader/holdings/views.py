"""The dynasty's holdings as JSON."""

from factorum_core.games.rogue_trader.data import HOLDINGS
from factorum_core.model.state import State
from factorum_core.views.game_views import FeatureViews, Json, json_of


class HoldingViews(FeatureViews):
    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        return {"holdings": [json_of(holding, "name profit place note") for holding in HOLDINGS.held(state)]}


PARTS = (HoldingViews(),)
