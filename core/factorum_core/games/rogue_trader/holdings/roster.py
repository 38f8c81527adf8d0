"""The table from which holdings can be imported."""

from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.rogue_trader.data import HOLDINGS
from factorum_core.games.rogue_trader.holdings.rules import COUNTED, FROM, holding

TABLE = ThingTable(
    "Holdings",
    holding,
    HOLDINGS.held,
    names="holding, colony, colonies",
    headings={"profit": "Profit Factor, PF, worth, value", "place": "Place, location, where"},
    without=(FROM,),
    counted=lambda *_: [COUNTED(True)],
)
PARTS = (TABLE,)
