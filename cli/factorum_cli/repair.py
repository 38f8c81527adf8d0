"""`check` and `restore`: find the damage in a campaign's files, and bring back a backup."""

import time

import click

from factorum_cli import output
from factorum_cli.arguments import campaign_name
from factorum_core.language.tokens import quote
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count, printable
from factorum_saves.store import backups
from factorum_saves.store.check import check as check_files
from factorum_saves.store.home import Home
from factorum_saves.store.restore import Save, saves
from factorum_saves.store.restore import restore as bring_back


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


def _row(save: Save) -> str:
    taken, occasion = "", "the latest save"
    if save.backup:
        taken = time.strftime("%Y-%m-%d %H:%M", time.localtime(save.backup.taken))
        occasion = save.backup.occasion.replace("-", " ")
    holds = "damaged"
    if save.head:
        state, commands = save.head.history.state, backups.mark(save.head.history).commands
        holds = f"downtime {state.downtime}, {dates.date(state)}, {count(commands, 'command')}"
    return f"{save.name:>6}  {taken:<16}  {occasion:<15}  {holds}"


@click.command()
@campaign_name
@click.argument("backup", required=False)
def restore(name: str, backup: str | None) -> None:
    """List a campaign's backups, or bring one back.

    What is replaced is kept, so a restore can itself be taken back.

    \b
      factorum restore saga           list the backups
      factorum restore saga 12        go back to backup 12
      factorum restore saga latest    mend damaged files, and keep the newest play
    """
    campaign = Home().open(name)
    if backup is not None:
        account = bring_back(campaign.folder, backup)
        output.mark_saved()
        click.echo("\n".join(account))
        return
    click.echo("\n".join(map(_row, saves(campaign.folder))))
    click.echo(f"Bring one back with: factorum restore {quote(campaign.name)} BACKUP")
