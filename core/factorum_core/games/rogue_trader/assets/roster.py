"""The table from which assets can be imported."""

from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.rules import KIND, asset
from factorum_core.games.rogue_trader.data import ASSETS, SHIP

PARTS = (
    ThingTable(
        "Assets",
        asset,
        ASSETS.held,
        names="asset, ship, ships, fleet, hirelings",
        headings={
            "kind": "Kind, type",
            "quality": "Quality, craftsmanship",
            "place": "Place, location",
            "port": "In port",
            "hull": "Hull, hull integrity",
            "crew": "Crew, crew pop, crew population",
        },
        implied=dict.fromkeys(("ship", "ships", "fleet"), KIND(SHIP)),
        out_of=(ships.HULL, ships.CREW, ships.MORALE),
        earned=(ships.STORES,),
    ),
)
