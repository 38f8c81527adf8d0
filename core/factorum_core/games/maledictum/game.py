"""The record of Imperium Maledictum."""

from typing import TYPE_CHECKING

from factorum_core.common import declare, settings
from factorum_core.engine.commands import Extension, Verb
from factorum_core.engine.game import Game, ProjectKind
from factorum_core.games.maledictum import data, house_rules, money, names
from factorum_core.games.maledictum.data import Materials
from factorum_core.games.maledictum.endeavours import craft, preparations, whispers
from factorum_core.games.maledictum.endeavours.bank import Bank, Withdraw
from factorum_core.games.maledictum.endeavours.bolster import Bolster
from factorum_core.games.maledictum.endeavours.commission import Commission
from factorum_core.games.maledictum.endeavours.consolidate import Consolidate
from factorum_core.games.maledictum.endeavours.expert import SeekExpert
from factorum_core.games.maledictum.endeavours.garner import Garner
from factorum_core.games.maledictum.endeavours.income import Income
from factorum_core.games.maledictum.endeavours.medicae import Medicae
from factorum_core.games.maledictum.endeavours.rules import RULES
from factorum_core.games.maledictum.homebrew_effects import EFFECTS
from factorum_core.games.maledictum.hooks import MaledictumHooks
from factorum_core.games.maledictum.verbs import advances, handing, happenings, market, mission, party, patron, sheet
from factorum_core.model.categories import FACTIONS
from factorum_core.model.fields import Fields

if TYPE_CHECKING:
    from factorum_core.engine.roster_format import RosterFormat
    from factorum_core.forms.game_forms import GameForms
    from factorum_core.forms.shortcut import Shortcut
    from factorum_core.views.game_views import GameViews

TITLE = "Imperium Maledictum"


def _proposable() -> dict[Verb, Fields]:
    from factorum_core.games.maledictum.forms.requests import PROPOSABLE

    return PROPOSABLE


def _roster() -> "RosterFormat":
    from factorum_core.games.maledictum.roster_format import ROSTER

    return ROSTER


def _views() -> "GameViews":
    from factorum_core.games.maledictum.views.game_views import MaledictumViews

    return MaledictumViews()


def _shortcuts() -> tuple["Shortcut", ...]:
    from factorum_core.games.maledictum.forms.shortcuts import SHORTCUTS

    return SHORTCUTS


def _forms() -> "GameForms":
    from factorum_core.games.maledictum.forms.game_forms import MaledictumForms

    return MaledictumForms()


GAME = Game(
    key=data.KEY,
    title=TITLE,
    summary="a Patron's agents, with endeavours between missions",
    byline="From the archives of the Patron",
    rules=RULES,
    data=data.Party,
    sheet=data.Sheet,
    on_endeavours=data.Outlay,
    on_projects=Materials,
    public=data.PUBLIC,
    kinds=(
        Income(),
        preparations.TRAINING,
        preparations.SCOUT,
        preparations.WORSHIP,
        preparations.DRILL,
        Garner(),
        SeekExpert(),
        Consolidate(),
        craft.Craft(),
        Commission(),
        Medicae(),
        Bank(),
        Withdraw(),
        whispers.Whispers(),
        preparations.COMBAT,
        Bolster(),
    ),
    verbs={
        TITLE: (
            mission.spend,
            advances.learn,
            market.buy,
            market.sell,
            market.world,
            handing.hand,
            happenings.event,
            happenings.events,
            advances.characteristic,
            advances.talent,
            sheet.injury,
            sheet.augmetic,
            sheet.influence,
            sheet.fumbles,
            mission.boon,
            sheet.slots,
            party.expert,
            patron.patron,
            patron.patron_boon,
            patron.liability,
            party.base,
            party.degrade,
            party.visit,
        )
    },
    extensions=(
        *sheet.EXTENSIONS,
        mission.DEBRIEF,
        craft.ENTERED_BY_HAND,
        Extension(declare.declare, example="declare income who=Vex skill=Stealth"),
        Extension(settings.rule, example="rule slots=3 currency=askels"),
    ),
    load_proposable=_proposable,
    house_rules=house_rules.RULES,
    categories=(
        data.INJURIES,
        data.AUGMETICS,
        data.TALENTS,
        data.EXPERTS,
        data.EVENTS,
        data.WORLDS,
        data.PATRON_BOONS,
        data.LIABILITIES,
    ),
    effects=EFFECTS,
    project_kinds=(
        ProjectKind(craft.KEY, opened=lambda project: Materials().put_on(project)),
        *(ProjectKind(aim, FACTIONS, whispers.NEEDED) for aim in whispers.AIM.among),
    ),
    accounts=(money.PURSE,),
    suggestions=names.SUGGESTIONS,
    reserved_names=(data.PATRON,),
    load_roster=_roster,
    hooks=MaledictumHooks(),
    load_views=_views,
    load_forms=_forms,
    load_shortcuts=_shortcuts,
)
