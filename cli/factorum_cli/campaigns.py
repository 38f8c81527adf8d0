"""`new`, `list`, `rename` and `delete`: the campaigns in the data folder."""

import click

from factorum_cli import output
from factorum_cli.arguments import campaign_name, which_game
from factorum_core.language.tokens import quote
from factorum_saves import housekeeping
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


@click.command()
@campaign_name
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a campaign another name. Its links and invitations go on working."""
    done = housekeeping.rename(Home(), name, new_name)
    output.mark_saved()
    click.echo(done)


@click.command()
@campaign_name
@click.option("--undo", is_flag=True, help="Bring a deleted campaign back.")
def delete(name: str, undo: bool) -> None:
    """Delete a campaign, in a way that can be taken back."""
    done = (housekeeping.bring_back if undo else housekeeping.delete)(Home(), name)
    output.mark_saved()
    click.echo(done)
