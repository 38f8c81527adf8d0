"""The record of Rogue Trader."""

from typing import TYPE_CHECKING

from factorum_core.common import declare
from factorum_core.engine.commands import Extension, Verb
from factorum_core.engine.game import Game
from factorum_core.games.rogue_trader import data, dice, house_rules
from factorum_core.games.rogue_trader.dynasty import acquisition, assets, fortune, ledger, upkeep, ventures
from factorum_core.games.rogue_trader.dynasty.clocks import CostlyClocks
from factorum_core.games.rogue_trader.hooks import RogueTraderHooks
from factorum_core.games.rogue_trader.orders import order_verbs
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.model.fields import Fields

if TYPE_CHECKING:
    from factorum_core.engine.roster_format import RosterFormat
    from factorum_core.forms.game_forms import GameForms
    from factorum_core.forms.shortcut import Shortcut
    from factorum_core.views.game_views import GameViews

TITLE = "Rogue Trader"


def _proposable() -> dict[Verb, Fields]:
    from factorum_core.games.rogue_trader.forms.requests import PROPOSABLE

    return PROPOSABLE


def _roster() -> "RosterFormat":
    from factorum_core.games.rogue_trader.roster_format import ROSTER

    return ROSTER


def _views() -> "GameViews":
    from factorum_core.games.rogue_trader.views.game_views import RogueTraderViews

    return RogueTraderViews()


def _shortcuts() -> tuple["Shortcut", ...]:
    from factorum_core.games.rogue_trader.forms.shortcuts import SHORTCUTS

    return SHORTCUTS


def _forms() -> "GameForms":
    from factorum_core.games.rogue_trader.forms.game_forms import RogueTraderForms

    return RogueTraderForms()


GAME = Game(
    key=data.KEY,
    title=TITLE,
    summary="a dynasty, its background orders and its misfortunes",
    mission="adventure",
    first_pane="Dynasty",
    byline="From the ledgers of the High Factorum",
    rules=dice.RULES,
    data=data.Dynasty,
    on_endeavours=data.Order,
    public=data.PUBLIC,
    kinds=(BACKGROUND,),
    verbs={
        TITLE: (
            ledger.dynasty,
            ventures.venture,
            ventures.objective,
            ventures.award,
            ventures.conclude,
            assets.asset,
            assets.component,
            acquisition.acquire,
            upkeep.upkeep,
            fortune.fortune,
            order_verbs.assist,
            order_verbs.late_assist,
            order_verbs.adjust,
            order_verbs.report,
            order_verbs.hold,
        )
    },
    extensions=(ledger.GIVE, Extension(declare.declare, example="declare background who=Vex name=Survey months=3")),
    load_proposable=_proposable,
    house_rules=house_rules.RULES,
    categories=(data.ASSETS, data.COMPONENTS, data.VENTURES, data.OBJECTIVES),
    effects=ledger.EFFECTS,
    accounts=(ledger.PROFIT_FACTOR,),
    reserved_names=(data.DYNASTY,),
    clocks=CostlyClocks(),
    load_roster=_roster,
    hooks=RogueTraderHooks(),
    load_views=_views,
    load_forms=_forms,
    load_shortcuts=_shortcuts,
)
