"""The record of Rogue Trader."""

from factorum_core.engine.game import Game
from factorum_core.games.rogue_trader import data, dice, house_rules, names
from factorum_core.games.rogue_trader.keys import KEYS
from factorum_core.model.categories import SKILLS

GAME = Game(
    key=data.KEY,
    title="Rogue Trader",
    summary="a dynasty, its orders and its misfortunes",
    mission="adventure",
    character="explorer",
    first_pane="Dynasty",
    byline="From the ledgers of the High Factorum",
    rules=dice.RULES,
    package=__package__,
    features=(
        "dynasty",
        "assets",
        "holdings",
        "upkeep",
        "orders",
        "voyages",
        "ventures",
        "acquisition",
        "fortune",
        "joining",
    ),
    own_parts=KEYS,
    house_rules=house_rules.RULES,
    suggestions={SKILLS.key: names.SKILLS},
    reserved_names=(data.DYNASTY,),
)
