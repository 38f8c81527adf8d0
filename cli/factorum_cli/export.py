"""`export`: a campaign as a chronicle, a recap, a table or a backup."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from factorum_cli.arguments import campaign_name
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.text import capital, sentence
from factorum_saves import exports
from factorum_saves.exports import destination
from factorum_saves.recaps import Recaps, Scope
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.format import ENTRIES_PER_FILE
from factorum_saves.store.home import Home

LONG_LOG = 10_000
STANDARD_OUTPUT = (None, "-", "/dev/stdout")


class SnapshotWithProgress(Snapshot):
    """A snapshot that shows a terminal how much of a long log has been read."""

    def log(self) -> Iterator[Entry]:
        length = len(self.head.closed) * ENTRIES_PER_FILE + len(self.history.entries())
        with click.progressbar(
            super().log(),
            length,
            label="Exporting",
            file=sys.stderr,
            hidden=length < LONG_LOG or not sys.stderr.isatty(),
            update_min_steps=ENTRIES_PER_FILE,
        ) as entries:
            yield from entries


@click.command()
@campaign_name
@click.option(
    "--format",
    type=click.Choice(list(exports.FORMATS), case_sensitive=False),
    help="What to write. By default the file's ending says, or else md.",
)
@click.option("--gm", is_flag=True, help="Include the secrets.")
@click.option("--downtime", type=int, metavar="N", help="Only this downtime, and the mission after it.")
@click.option("--again", is_flag=True, help="The last recap once more.")
@click.option("--all", "whole", is_flag=True, help="A recap of the whole campaign.")
@click.option("-o", "--output", type=click.Path(readable=False), metavar="FILE", help="Write here; - prints.")
def export(
    name: str, format: str | None, gm: bool, downtime: int | None, again: bool, whole: bool, output: str | None
) -> None:
    """Print a campaign's story as players may see it, or a backup.

    \b
      md, html   the chronicle, as Markdown or as one printable page
      discord    a recap of the play since the last one, in Discord messages
      csv        the log, for a spreadsheet
      changes    what to change on each sheet; see `factorum hand-over`
      foundry    the same, as a macro for Foundry VTT
      backup     the whole campaign, for `factorum import`; needs --gm

    \b
      factorum export saga -o saga.html
      factorum export saga --format discord --downtime 3
    """
    home = Home()
    snapshot = home.open(name).read()
    path = None if output in STANDARD_OUTPUT else Path(str(output))
    if path:
        destination.check_place(home, path)  # before the slow part
    format = format or (destination.format_of(path) if path else destination.DEFAULT_FORMAT)
    if sum([again, whole, downtime is not None]) > 1:
        raise Refusal("give only one of --downtime, --again and --all")
    if again and format != "discord":
        raise Refusal("--again is for a recap; add --format discord")
    scope: Scope = "again" if again else "all" if whole else "new"
    with_progress = SnapshotWithProgress(snapshot.folder, snapshot.head)
    data = exports.export(with_progress, format, gm=gm, downtime=downtime, recap=scope).encode()
    if path:
        destination.write(home, path, data, secrets=gm)
    else:
        click.echo(data, nl=False)
    if format == "discord" and scope == "new" and downtime is None and not gm:
        _mark_told(Recaps(snapshot))


def _mark_told(recaps: Recaps) -> None:
    """Note where the recap ended. It is already printed, so trouble here is only a warning."""
    if recaps.has_last and not recaps.has_news:
        click.echo("Nothing is new, so this is the last recap again.", err=True)
    try:
        recaps.mark_told()
    except Refusal as trouble:
        click.echo(sentence(capital(str(trouble))), err=True)
