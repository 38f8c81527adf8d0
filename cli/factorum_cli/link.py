"""`link`: the address with which a browser opens a seat or the display."""

import click

from factorum_cli import output
from factorum_cli.arguments import campaign_name
from factorum_core.model.errors import Refusal
from factorum_saves.links import DEFAULT_PORT, DISPLAY, Links
from factorum_saves.players import Feed

LOCAL = f"http://127.0.0.1:{DEFAULT_PORT}"


@click.command()
@campaign_name
@click.option("--as", "character", metavar="CHARACTER", help="Whose seat it opens.")
@click.option("--display", is_flag=True, help="It opens the display.")
@click.option("--url", "base", metavar="BASE", default=LOCAL, show_default=True, help="Where players reach the server.")
@click.option("--revoke", is_flag=True, help="End the link at once, open pages included.")
def link(name: str, character: str | None, display: bool, base: str, revoke: bool) -> None:
    """Print a link for a phone or a television.

    It is the same link until it is revoked, and whoever has it can use it. `factorum serve` answers it.
    """
    if display == (character is not None):
        raise click.UsageError("say whose link it is, with either --as CHARACTER or --display")
    holder = DISPLAY if character is None else Feed.open_for_gm(name).character_named(character)
    links = Links.open(name)
    if not revoke:
        click.echo(links.link(holder, base))
    elif links.revoke(holder):
        output.mark_saved()
        click.echo("The link is revoked. `factorum link` will make a new one.")
    else:
        raise Refusal("there is no such link to revoke")
