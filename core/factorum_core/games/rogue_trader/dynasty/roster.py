"""What can be imported of the dynasty's own figures, and of its explorers, who have only skills and items."""

from factorum_core.engine.roster_format import RosterFormat
from factorum_core.engine.thing_tables import ThingTable
from factorum_core.games.rogue_trader.data import DYNASTY, Dynasty
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.names import SKILLS

ROSTER = RosterFormat(
    skills=SKILLS,
    template=("Command", "Navigation (Warp)", "Commerce", "Barter", "Charm", "Inquiry", "Intimidate", "Tech-Use"),
    name_headings=("explorer",),
    groups=("explorers",),
    not_skills=("profit", "PF", "achievement", "corruption", "CP", "insanity", "IP", "fatigue", "wound", "wounds"),
    characteristics=("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel"),
    not_characters=(DYNASTY, "Profit Factor"),
)
FIGURES = ThingTable(
    "Dynasty",
    ledger.dynasty,
    lambda state: [Dynasty.of(state)],
    names="Profit Factor, PF, ledger",
    headings={
        "profit": "Profit Factor, PF, current Profit Factor, today's Profit Factor",
        "achievement": "Achievement points, AP",
    },
    readers={
        "profit": lambda _, dynasty: dynasty.profit if dynasty.profit_trail else None,
        "achievement": lambda _, dynasty: dynasty.achievement or None,
    },
    rare=(ledger.OVERSTRETCHED,),
    earned=(ledger.PROFIT, ledger.ACHIEVEMENT),
    total=ledger.PROFIT,
)
PARTS = (ROSTER, FIGURES)
