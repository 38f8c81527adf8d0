"""`new`: create a campaign."""

import click

from factorum_cli import output
from factorum_core.language import syntax as language
from factorum_saves.store.home import Home


@click.command()
@click.argument("name", metavar="CAMPAIGN")
def new(name: str) -> None:
    """Create an empty campaign."""
    campaign = Home().create(name)
    output.mark_saved()
    click.echo(f"Created {campaign.name}. Open it with: factorum play {language.quote(campaign.name)}")
