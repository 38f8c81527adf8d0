"""`serve`: the seats and the display, for browsers. The dashboard shares a campaign by running it as a child."""

import sys

import click
import msgspec

from factorum_cli import crashes
from factorum_cli.arguments import complete_campaign
from factorum_cli.networks import networks
from factorum_core.model.errors import Refusal
from factorum_saves import servers
from factorum_saves.links import DEFAULT_PORT, LOOPBACK, Links
from factorum_saves.players import Feed


def _warn(message: str) -> None:
    click.echo(f"factorum: {message}", err=True)


def _serve(name: str | None, hosts: list[str], port: int, attached: bool) -> None:
    from factorum_web import app, live, server  # too slow to load for `factorum --help`

    if name is not None:
        Feed.open_for_gm(name)
        name = Links.open(name).name
    if not attached and any(other.port == port and other.host in hosts for other in servers.running()):
        raise Refusal(f"Factorum is already serving on port {port}; stop that first, or choose another with --port")
    site = app.Site(live.Campaigns(name, _warn), lambda error: _warn(crashes.report(error)))
    listeners = server.listen(hosts, port, or_later=attached)
    listening = servers.Listening(name, *listeners[0].getsockname()[:2])
    with servers.announced(listening):
        base = listening.base(next((network.address for network in networks()), LOOPBACK))
        advice = "--all" if listening.host == LOOPBACK else f"--all --url {base}"
        greeting = f"Serving at {base}. `factorum link CAMPAIGN {advice}` prints the links."
        click.echo(msgspec.json.encode(listening) if attached else greeting)
        server.run(site, listeners, until_closed=sys.stdin.fileno() if attached else None)


@click.command()
@click.argument("name", metavar="[CAMPAIGN]", required=False, shell_complete=complete_campaign)
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 for any.")
@click.option("--attached", is_flag=True, hidden=True)
def serve(name: str | None, host: str, port: int, attached: bool) -> None:
    """Serve the seats and the display to browsers.

    With no name, it serves every campaign that has links. Nothing is shown without a link from `factorum link`.
    Ctrl+C stops it.
    """
    if not attached:
        _serve(name, [host], port, attached)
        return
    # For the dashboard it listens on loopback too, where a tunnel leads, and takes a later port if need be. It prints
    # one line of JSON, where it listens or why it cannot, and stops when its input closes.
    try:
        _serve(name, list(dict.fromkeys((host, LOOPBACK))), port, attached)
    except Refusal as refusal:
        click.echo(msgspec.json.encode(str(refusal)))
