"""The table from which Endeavours can be imported."""

from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.rogue_trader.data import VENTURES
from factorum_core.games.rogue_trader.ventures.rules import EARNED, HIDDEN, NEEDED, PROFIT, earned, venture

TABLE = ThingTable(
    "Endeavours",
    venture,
    VENTURES.held,
    names="Endeavour, endeavor, endeavors, venture, ventures",
    headings={
        "size": "Size",
        "points": "Points needed, needed, AP needed, achievement points needed",
        "earned": "Points earned, points so far, AP earned, AP so far, achievement points earned",
        "profit": "Profit Factor, PF, reward, PF reward",
    },
    readers={"points": lambda _, endeavour: endeavour.needed, "earned": earned},
    kept=(NEEDED, PROFIT),
    earned=(EARNED,),
    hidden=HIDDEN,
)
PARTS = (TABLE,)
