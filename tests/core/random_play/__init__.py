"""Plausible random play: `random_lines` gives the next command line for a campaign as it stands.

Most lines are accepted, and every open die is typed. Undo, redo and amend are left to the caller.
Each game's moves are in a module of their own, listed in `GAMES`.
"""

from tests.core.random_play.common import CommonMoves
from tests.core.random_play.maledictum import MaledictumMoves
from tests.core.random_play.player import Player
from tests.core.random_play.rogue_trader import RogueTraderMoves

GAMES = {"maledictum": MaledictumMoves, "rogue-trader": RogueTraderMoves}
EACH_GAME_AND_ALL = [*([key] for key in GAMES), list(GAMES)]


def random_lines(rng, state, *, groundwork=True):
    player = Player(rng, state)
    player.games = [GAMES[key](player) for key in state.games]
    moves = CommonMoves(player)
    sorts = [moves.onward, moves.sheet, moves.world, moves.second_thoughts, moves.misfortune, moves.correction]
    return (groundwork and moves.groundwork()) or rng.choices(sorts, [60, 12, 12, 7, 5, 4])[0]()
