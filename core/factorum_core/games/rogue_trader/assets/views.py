"""The dynasty's assets and its ships' components, in words and as JSON."""

from factorum_core.engine import sheets
from factorum_core.engine.commands import with_details
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.ships import away_on
from factorum_core.games.rogue_trader.data import ASSETS, DYNASTY, SHIP, Asset
from factorum_core.games.rogue_trader.orders.order_fields import NAME
from factorum_core.games.rogue_trader.voyages.rules import TO
from factorum_core.model.state import State
from factorum_core.model.text import signed
from factorum_core.views.game_views import FeatureViews, Json, json_of
from factorum_core.views.types import Section, facts


def condition(state: State, asset: Asset) -> list[str]:
    """Where an asset is, and whichever of a ship's figures are kept."""
    away = [f"away on {e[NAME]} for {sheets.actor(state, e).name}" for e in away_on(state, asset)]
    if voyage := ships.voyage_of(state, asset):
        away = [f"under way to {voyage[TO]}"]
    return [*(away or ships.whereabouts(asset)), *ships.figures(asset)]


def describe(state: State, asset: Asset) -> str:
    gear = [f"gear {signed(asset.gear)}"] if asset.gear else []
    what = [] if asset.kind == SHIP and asset.quality == "common" else [f"{asset.quality} {asset.kind}"]
    failing = ["failing"] if asset.failing else []
    return with_details(asset.name, [*failing, *condition(state, asset), *what, *gear])


def fleet(state: State) -> Section:
    def fitted(ship: Asset) -> list[str]:
        return [f"{part.name} ({assets.worth(part)})" for part in assets.components(state, ship)]

    return Section("Ships", facts(*((ship.name, fitted(ship)) for ship in assets.of_kind(state, SHIP))))


def _asset_json(state: State, asset: Asset) -> Json:
    fitted = [json_of(part, "name points themes active") for part in assets.components(state, asset)]
    away = [e.number for e in away_on(state, asset)]
    own = json_of(asset, "name kind quality availability scale gear failing place port hull crew morale stores")
    return own | {"away_on": away, "components": fitted}


class AssetViews(FeatureViews):
    def explanation(self, state: State, group: str) -> list[Section]:
        section = fleet(state)
        return [section] if group == DYNASTY and section.facts else []

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        return {"assets": [_asset_json(state, asset) for asset in ASSETS.held(state)]}


PARTS = (AssetViews(),)
