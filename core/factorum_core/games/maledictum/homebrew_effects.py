"""What a homebrew endeavour can make happen in this game."""

from factorum_core.common import effects
from factorum_core.common.homebrew.play import always
from factorum_core.engine.game import EffectUse, HomebrewEffect
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import boons, influence, money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.party.rules import move_defences
from factorum_core.games.maledictum.sheet.rules import injure
from factorum_core.model.categories import FACTIONS
from factorum_core.model.wording import DOES, Clause


def _money(turn: Turn, use: EffectUse) -> Clause:
    return DOES(doer=use.who, deed=money.move(turn, use.who, max(use.amount, -Sheet.of(use.who).solars)))


def _influence(turn: Turn, use: EffectUse) -> Clause:
    return DOES(doer=use.who, deed=influence.move(turn, use.who, use.name, use.amount))


def _boon(turn: Turn, use: EffectUse) -> Clause:
    state, kind = turn.state, use.effect.boon
    who = None if kind == boons.PARTY_BOON else use.who
    if boons.BOONS[kind].about is FACTIONS:
        effects.encounter(turn, use.name)
    return DOES(doer=who or "the party", deed=boons.grant(state, who, kind, use.name))


EFFECTS = (
    HomebrewEffect("money", _money, counted=True, summed=True),
    HomebrewEffect("influence", _influence, counted=True, named=always),
    HomebrewEffect(
        "boon",
        _boon,
        named=lambda effect: boons.takes_subject(effect.boon),
        shared=lambda effect: effect.boon == boons.PARTY_BOON,
        variants=tuple(boons.BOONS),
    ),
    HomebrewEffect("injury", lambda turn, use: DOES(doer=use.who, deed=injure(turn, use.who, use.name)), named=always),
    HomebrewEffect("defences", lambda turn, use: move_defences(turn.state, use.amount), counted=True, shared=always),
)
