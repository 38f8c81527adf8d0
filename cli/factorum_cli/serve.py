"""`serve`: the seats and the display, for browsers. The dashboard shares a campaign by running it as a child."""

import sys

import click

from factorum_cli import crashes
from factorum_cli.arguments import campaign_name
from factorum_cli.networks import networks
from factorum_saves.links import DEFAULT_PORT, Links
from factorum_saves.players import Feed


@click.command()
@campaign_name
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 for any.")
@click.option("--attached", is_flag=True, hidden=True, help="Take a later port if need be; stop when the input closes.")
def serve(name: str, host: str, port: int, attached: bool) -> None:
    """Serve the seats and the display to browsers.

    Nothing is shown without a link from `factorum link`. Ctrl+C stops it.
    """
    from factorum_web import app, server  # too slow to load for `factorum --help`

    def report(error: Exception) -> None:
        click.echo(f"factorum: {crashes.report(error)}", err=True)

    site = app.Site(Feed.open_for_gm(name), Links.open(name), report)
    with server.listen(host, port, or_later=attached) as listener:
        base = server.base_of(listener, next((network.address for network in networks()), "127.0.0.1"))
        click.echo(base if attached else f"Serving at {base}. `factorum link --url {base}` makes the links to it.")
        server.run(site, listener, until_closed=sys.stdin.fileno() if attached else None)
