"""The table from which the catalogue can be imported."""

from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.maledictum.catalogue import REMOVE, catalogue, listings

TABLE = ThingTable(
    "Catalogue",
    catalogue,
    listings,
    names="price, prices, item, items, price list, catalog, goods, shop",
    headings={"price": "Price, cost", "availability": "Availability, avail, rarity"},
    without=(REMOVE,),
    is_reference=True,
)
PARTS = (TABLE,)
