"""The dynasty's assets and its ships' components, in words and as JSON."""

from factorum_core.engine import sheets
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.data import ASSETS, DYNASTY, SHIP, Asset
from factorum_core.games.rogue_trader.orders import order_fields
from factorum_core.games.rogue_trader.orders.order_fields import NAME, away_on
from factorum_core.model.state import State
from factorum_core.model.text import signed
from factorum_core.views.game_views import FeatureViews, Json, json_of
from factorum_core.views.types import Section, facts


def describe(state: State, held: Asset) -> str:
    away = [f"away on {e[NAME]} for {sheets.actor(state, e).name}" for e in order_fields.away_on(state, held)]
    gear = [f"gear {signed(held.gear)}"] if held.gear else []
    what = held.kind if held.kind == SHIP and held.quality == "common" else f"{held.quality} {held.kind}"
    failing = ["failing"] if held.failing else []
    return f"{held.name} ({', '.join([*failing, *away, what, *gear])})"


def ships(state: State) -> Section:
    def fitted(ship: Asset) -> list[str]:
        return [
            f"{each.name} ({assets.bonus(each.points, each.themes) if each.active else 'out of action'})"
            for each in assets.components(state, ship)
        ]

    return Section("Ships", facts(*((each.name, fitted(each)) for each in assets.of_kind(state, SHIP))))


def _asset_json(state: State, held: Asset) -> Json:
    fitted = [json_of(each, "name points themes active") for each in assets.components(state, held)]
    away = [e.number for e in away_on(state, held)]
    return json_of(held, "name kind quality availability scale gear failing") | {"away_on": away, "components": fitted}


class AssetViews(FeatureViews):
    def explanation(self, state: State, group: str) -> list[Section]:
        fleet = ships(state)
        return [fleet] if group == DYNASTY and fleet.facts else []

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        return {"assets": [_asset_json(state, asset) for asset in ASSETS.held(state)]}


PARTS = (AssetViews(),)
