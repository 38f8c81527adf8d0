"""The table from which assets can be imported."""

from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.rules import asset
from factorum_core.games.rogue_trader.data import ASSETS

PARTS = (
    ThingTable(
        "Assets",
        asset,
        ASSETS.held,
        names="asset, ship, ships, fleet",
        headings={
            "kind": "Kind, type",
            "quality": "Quality, craftsmanship",
            "place": "Place, location",
            "port": "In port",
        },
        earned=(ships.STORES,),
    ),
)
