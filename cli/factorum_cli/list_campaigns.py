"""`list`: the names of the campaigns."""

import click

from factorum_saves.store.home import Home


@click.command("list")
def list_campaigns() -> None:
    """List the campaigns."""
    for name in Home().names():
        click.echo(name)
