"""The subcommands that open a screen. Textual is imported only here, and only when one is run."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import click

from factorum_cli.arguments import by_whom, campaign_name
from factorum_core.model.errors import Refusal
from factorum_saves.store import preferences
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_tui.terminal.presence import require_terminal

light_theme = click.option("--light", is_flag=True, help="Use the light theme.")


@contextmanager
def _for_good() -> Iterator[None]:
    """What is loaded here lasts as long as the program, so searching it for garbage, now or later, is time lost."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _dashboard(home: Home, campaign: Campaign | None, *, guest: bool = False) -> None:
    with _for_good():
        from factorum_tui.gm.dashboard import Dashboard
        from factorum_tui.gm.router import Router

    Dashboard(Router(home, campaign, guest=guest)).run_in_terminal()


def resume() -> None:
    require_terminal()
    home = Home()
    last = preferences.load(home).last
    _dashboard(home, home.open(last) if last in home.names() else None)


@click.command()
@campaign_name
@by_whom
@click.option("--guest", is_flag=True, help="For a co-GM over SSH: this campaign only, and no files.")
def play(name: str, by: str, guest: bool) -> None:
    """Open the GM's dashboard."""
    home = Home()
    if guest and not home.find(name):  # who is not told what other campaigns there are
        raise Refusal("this campaign is no longer here; ask its host")
    campaign = home.open(name, by)
    require_terminal()
    _dashboard(home, campaign, guest=guest)


@click.command()
@click.option("--reset", is_flag=True, help="Start the demo afresh.")
def demo(reset: bool) -> None:
    """Open the dashboard on a campaign in mid-play."""
    from factorum_saves.demo import open_demo

    home = Home()
    require_terminal()
    _dashboard(home, open_demo(home, reset=reset))


@click.command()
@campaign_name
@light_theme
def display(name: str, light: bool) -> None:
    """Show the live, read-only player display. q closes it."""
    require_terminal()
    with _for_good():
        from factorum_saves.players import Feed
        from factorum_tui.players.display import Display, Onlooker

    Display(Onlooker(Feed.open(name), light=light)).run_in_terminal()


@click.command()
@campaign_name
@click.option("--as", "character", required=True, metavar="CHARACTER", help="Whose seat it is.")
@light_theme
def seat(name: str, character: str, light: bool) -> None:
    """Show the display to one player, who can propose endeavours."""
    require_terminal()
    with _for_good():
        from factorum_saves.players import Feed
        from factorum_tui.players.seat import Player, Seat

    Seat(Player(Feed.open(name), character, light=light)).run_in_terminal()


COMMANDS = (play, demo, display, seat)
