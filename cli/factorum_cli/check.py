"""`check`: verify a campaign's files."""

import click

from factorum_cli.arguments import campaign_name
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count, printable
from factorum_saves.store.check import check as check_files
from factorum_saves.store.home import Home


@click.command()
@campaign_name
def check(name: str) -> None:
    """Verify a campaign's files and backups.

    Names each file that is cut short, altered or missing, and then exits with status 1. It changes nothing.
    """
    campaign = Home().open(name)
    sound, damaged = check_files(campaign.folder)
    for damage in damaged:
        click.echo(printable(f"{damage.path} {damage.problem}"), err=True)
    if damaged:
        remedy = f"factorum restore {quote(campaign.name)} latest"
        raise Refusal(f"{count(len(damaged), 'damaged file')}; mend the campaign with: {remedy}")
    click.echo(f"{campaign.name} is sound: {count(len(sound), 'file')} checked.")
