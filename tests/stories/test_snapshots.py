"""The main screens, as pictures."""

import pytest

from factorum_core.engine.rulebook import GAMES
from factorum_saves import demo
from factorum_saves.players import Feed
from factorum_tui.gm.dashboard import Dashboard
from factorum_tui.gm.router import Router
from factorum_tui.players.display import Display, Onlooker
from tests.stories.conftest import player_at
from tests.stories.driver import play

sizes = pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])
STORIES = {
    "at_rest": "",
    "light": "T 2",
    "declare": "a",
    "roll": "␣ 23",
    "peek": "v",
    "report": "2 jjjjj e [a report waits] ⏎",
    "briefing": "␣ [d100: 23] ✓ ␣ [d100: 12] ✓ ␣ ✓ ␣ ✓ m ✓ [d100: 23] ✓",
    "help": "?",
}


@sizes
@pytest.mark.parametrize("story", STORIES.values(), ids=STORIES)
def test_dashboard(snap_compare, home, size, story):
    app = Dashboard(Router(home, demo.open_demo(home)))
    assert snap_compare(app, terminal_size=size, run_before=lambda pilot: play(pilot, story))


ONE_GAME = pytest.mark.parametrize("game", GAMES)
ONE_GAME_STORIES = {"at_rest": "", "declare": "a", "help": "?", "briefing": "P"}


def demo_of(home, game):
    return demo.open_demo(home, demo.name_for([game]))


@ONE_GAME
@pytest.mark.parametrize("story", ONE_GAME_STORIES.values(), ids=ONE_GAME_STORIES)
def test_dashboard_of_one_game(snap_compare, home, game, story):
    app = Dashboard(Router(home, demo_of(home, game)))
    assert snap_compare(app, terminal_size=(80, 24), run_before=lambda pilot: play(pilot, story))


@ONE_GAME
def test_display_of_one_game(snap_compare, home, game):
    assert snap_compare(Display(Onlooker(Feed(demo_of(home, game)))), terminal_size=(80, 24))


@ONE_GAME
def test_seat_of_one_game(snap_compare, home, game):
    campaign = demo_of(home, game)
    assert snap_compare(Display(player_at(campaign, campaign.read().state.characters[0].name)), terminal_size=(80, 24))


@sizes
def test_first_screen(snap_compare, home, size):
    assert snap_compare(Dashboard(Router(home, None)), terminal_size=size)


@sizes
def test_display(snap_compare, home, size):
    assert snap_compare(Display(Onlooker(Feed(demo.open_demo(home)))), terminal_size=size)


@sizes
def test_seat(snap_compare, home, size):
    assert snap_compare(Display(player_at(demo.open_demo(home), "Ilse Varrow")), terminal_size=size)
