"""`display`: the players' read-only screen."""

import click

from factorum_cli.arguments import campaign_name, light_theme
from factorum_cli.loading import lasting_imports
from factorum_tui.terminal.presence import require_terminal


@click.command()
@campaign_name
@light_theme
def display(name: str, light: bool) -> None:
    """Show the live, read-only player display. q closes it."""
    require_terminal()
    with lasting_imports():
        from factorum_saves.players import Feed
        from factorum_tui.players.display import Display, Onlooker

    Display(Onlooker(Feed.open(name), light=light)).run_in_terminal()
