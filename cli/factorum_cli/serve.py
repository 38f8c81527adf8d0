"""`serve`: the seats and the display, for browsers. The dashboard shares a campaign by running it as a child."""

import sys
from typing import TYPE_CHECKING

import click

from factorum_cli import crashes
from factorum_cli.arguments import campaign_name
from factorum_saves.links import DEFAULT_PORT, Links

if TYPE_CHECKING:
    from factorum_web.sharing import Sharing


@click.command()
@campaign_name
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 for any.")
@click.option("--attached", is_flag=True, hidden=True, help="Take a later port if need be; stop when the input closes.")
def serve(name: str, host: str, port: int, attached: bool) -> None:
    """Serve the seats and the display to browsers.

    Nothing is shown without a link from `factorum link`. Ctrl+C stops it.
    """
    from factorum_saves.shared_feed import SharedFeed
    from factorum_web import app, server

    def report(error: Exception) -> None:
        click.echo(f"factorum: {crashes.report(error)}", err=True)

    site = app.Site(SharedFeed.open(name), Links.open(name), report)
    with server.listen(host, port, or_later=attached) as listener:
        base = server.base_of(listener)
        click.echo(base if attached else f"Serving at {base}. `factorum link --url {base}` makes the links to it.")
        server.run(site, listener, until_closed=sys.stdin.fileno() if attached else None)


def share(name: str, address: str | None = None) -> "Sharing":
    """Start sharing a campaign on the table's network. This is handed to the dashboard, which imports no web code."""
    from factorum_web.sharing import Sharing

    return Sharing(name, [sys.executable, "-P", "-m", "factorum_cli", "serve", "--attached"], address)
