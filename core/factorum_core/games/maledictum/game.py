"""The record of Imperium Maledictum."""

from factorum_core.common import settings
from factorum_core.engine.commands import Extension
from factorum_core.engine.game import Game, Stored
from factorum_core.games.maledictum import data, house_rules, money, names
from factorum_core.games.maledictum.endeavours.slot_kind import RULES
from factorum_core.games.maledictum.homebrew_effects import EFFECTS
from factorum_core.games.maledictum.keys import KEYS
from factorum_core.model.state import Character, State

GAME = Game(
    key=data.KEY,
    title="Imperium Maledictum",
    summary="a Patron's agents, with endeavours between missions",
    byline="From the archives of the Patron",
    rules=RULES,
    package=__package__,
    features=(
        "events",
        "endeavours",
        "sheet",
        "missions",
        "market",
        "advances",
        "patron",
        "party",
    ),
    own_parts=(
        Stored(State, data.Party),
        Stored(Character, data.Sheet),
        Extension(settings.rule, example="rule slots=3 currency=askels"),
        money.DEBT_UNIT,
        *EFFECTS,
        *KEYS,
    ),
    house_rules=house_rules.RULES,
    suggestions=names.SUGGESTIONS,
    reserved_names=(data.PATRON,),
    has_stash=True,
)
