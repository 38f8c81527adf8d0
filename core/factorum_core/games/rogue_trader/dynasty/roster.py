"""What an imported roster can hold for Rogue Trader, which keeps only skills and items on an explorer."""

from factorum_core.engine.roster_format import RosterFormat
from factorum_core.games.rogue_trader.data import DYNASTY
from factorum_core.games.rogue_trader.names import SKILLS

ROSTER = RosterFormat(
    skills=SKILLS,
    template=SKILLS,
    name_headings=("explorer",),
    groups=("explorers",),
    not_skills=("profit", "PF", "achievement", "corruption", "insanity", "fatigue", "wound", "wounds"),
    characteristics=("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel"),
    not_characters=(DYNASTY, "Profit Factor"),
)
PARTS = (ROSTER,)
