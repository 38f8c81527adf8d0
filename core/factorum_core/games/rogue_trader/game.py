"""The record of Rogue Trader."""

from factorum_core.common import declare
from factorum_core.engine.commands import Extension
from factorum_core.engine.game import Game
from factorum_core.games.rogue_trader import (
    acquisition,
    assets,
    data,
    dice,
    fortune,
    house_rules,
    ledger,
    order_verbs,
    upkeep,
    ventures,
)
from factorum_core.games.rogue_trader.clocks import CostlyClocks
from factorum_core.games.rogue_trader.forms import RogueTraderForms
from factorum_core.games.rogue_trader.hooks import RogueTraderHooks
from factorum_core.games.rogue_trader.orders import BACKGROUND
from factorum_core.games.rogue_trader.requests import PROPOSABLE
from factorum_core.games.rogue_trader.roster_format import ROSTER
from factorum_core.games.rogue_trader.views import RogueTraderViews

TITLE = "Rogue Trader"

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
    proposable=PROPOSABLE,
    house_rules=house_rules.RULES,
    categories=(data.ASSETS, data.COMPONENTS, data.VENTURES, data.OBJECTIVES),
    effects=ledger.EFFECTS,
    accounts=(ledger.PROFIT_FACTOR,),
    reserved_names=(data.DYNASTY,),
    clocks=CostlyClocks(),
    roster=ROSTER,
    hooks=RogueTraderHooks(),
    views=RogueTraderViews(),
    forms=RogueTraderForms(),
)
