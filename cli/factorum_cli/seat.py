"""`seat`: one player's screen."""

import click

from factorum_cli.arguments import campaign_name, light_theme
from factorum_cli.screens import lasting_imports
from factorum_tui.terminal.presence import require_terminal


@click.command()
@campaign_name
@click.option("--as", "character", required=True, metavar="CHARACTER", help="Whose seat it is.")
@light_theme
def seat(name: str, character: str, light: bool) -> None:
    """Show the display to one player, who can propose endeavours."""
    require_terminal()
    with lasting_imports():
        from factorum_saves.players import Feed
        from factorum_tui.players.seat import Player, Seat

    Seat(Player(Feed.open(name), character, light=light)).run_in_terminal()
