"""`new` and `list`: the campaigns in the data folder."""

import click

from factorum_cli import output
from factorum_cli.arguments import which_game
from factorum_core.language.tokens import quote
from factorum_saves.store.home import Home, new_history


@click.command()
@click.argument("name", metavar="CAMPAIGN")
@which_game
def new(name: str, games: list[str] | None) -> None:
    """Create an empty campaign."""
    campaign = Home().create(name, new_history(name, games))
    output.mark_saved()
    click.echo(f"Created {campaign.name}. Open it with: factorum play {quote(campaign.name)}")


@click.command("list")
def list_campaigns() -> None:
    """List the campaigns."""
    for name in Home().names():
        click.echo(name)
