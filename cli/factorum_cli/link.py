"""`link`: the address with which a browser opens a seat or the display."""

import click

from factorum_cli import output
from factorum_cli.arguments import campaign_name
from factorum_core.model.errors import Refusal
from factorum_saves import servers
from factorum_saves.links import DISPLAY, LOCAL, LOOPBACK, SHORT_SECONDS, Links, cautions, holders, origin_of, reach
from factorum_saves.players import Feed


@click.command()
@campaign_name
@click.option("--as", "character", metavar="CHARACTER", help="Whose seat it opens.")
@click.option("--display", is_flag=True, help="It opens the display.")
@click.option("--all", "everyone", is_flag=True, help="Every character's link, and the display's.")
@click.option(
    "--short", is_flag=True, help=f"Six digits for the display, good once within {SHORT_SECONDS // 60} minutes."
)
@click.option("--url", metavar="BASE", help="Where players reach the server. A public address is remembered.")
@click.option("--revoke", is_flag=True, help="End the link at once, open pages included.")
def link(
    name: str, character: str | None, display: bool, everyone: bool, short: bool, url: str | None, revoke: bool
) -> None:
    """Print a link for a phone or a television.

    It is the same link until it is revoked, and whoever has it can use it. `factorum serve` answers it.
    """
    if (character is not None) + (display or short) + everyone != 1:
        raise click.UsageError("say whose link it is, with either --as CHARACTER, --display or --all")
    if short and revoke:
        raise click.UsageError("a short link ends by itself; --display --revoke ends the link that it leads to")
    holder = DISPLAY if character is None else Feed.open_for_gm(name).character_named(character)
    links = Links.open(name)
    if revoke:
        if not links.revoke(*(links.read().tokens if everyone else [holder])):
            raise Refusal("there is no such link to revoke")
        output.mark_saved()
        click.echo(f"{'Every' if everyone else 'The'} link is revoked. `factorum link` will make a new one.")
        return
    if url is not None and reach(origin_of(url)) != "network":  # an address on the Wi-Fi differs from house to house
        links.remember(url)
    server = servers.serving(links.name)
    base = url or links.read().address or (server.base(LOOPBACK) if server else LOCAL)
    if everyone:
        click.echo("\n".join(f"{who}: {links.link(holder, base)}" for holder, who in holders(name).items()))
    else:
        click.echo(links.short_link(base) if short else links.link(holder, base))
    for caution in cautions(links.name, base):
        click.echo(caution, err=True)
