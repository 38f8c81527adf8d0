"""`display` and `seat`: the players' screens. Textual is imported late, to keep `factorum --help` quick."""

import os

import click

from factorum_cli.arguments import campaign_name, light_theme
from factorum_cli.loading import lasting_imports
from factorum_tui.terminal.environment import require_terminal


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


@click.command()
@campaign_name
@click.option("--as", "character", metavar="CHARACTER", help="Whose seat it is.")
@click.option(
    "--id", "character_id", metavar="ID", help="The same by an id, which outlasts a rename; `invite` uses it."
)
@light_theme
def seat(name: str, character: str | None, character_id: str | None, light: bool) -> None:
    """Show the display to one player, who can propose endeavours."""
    if (character is None) == (character_id is None):
        raise click.UsageError("say whose seat it is, with --as CHARACTER")
    require_terminal()
    with lasting_imports():
        from factorum_saves.players import Feed
        from factorum_tui.players.display import Display
        from factorum_tui.players.seat import Player

    feed = Feed.open(name)
    if character is None:
        who = feed.check_character(character_id or "")
    elif "SSH_CONNECTION" in os.environ:
        who = feed.character_invited_as(character)
    else:
        who = feed.character_named(character)
    Display(Player(feed, who, light=light)).run_in_terminal()
