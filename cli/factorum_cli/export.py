"""`export`: a campaign as a chronicle, a recap, a table or a backup."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from factorum_cli.arguments import campaign_name
from factorum_core.model.log import Entry
from factorum_saves import exports
from factorum_saves.store import files
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import explained
from factorum_saves.store.format import ENTRIES_PER_FILE
from factorum_saves.store.home import Home

LONG_LOG = 10_000


class Watched(Snapshot):
    """Shows a terminal how much of a long log has been read."""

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
    default="md",
    show_default=True,
    help="What to write.",
)
@click.option("--gm", is_flag=True, help="Include the secrets.")
@click.option("--downtime", type=int, metavar="N", help="Only this downtime, and the mission after it.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write here, and print nothing.")
def export(name: str, format: str, gm: bool, downtime: int | None, output: Path | None) -> None:
    """Print a campaign's story as players may see it, or a backup.

    \b
      md, html   the chronicle, as Markdown or as one printable page
      discord    a recap; each paragraph fits one message
      csv        the log, for a spreadsheet
      backup     the whole campaign, for `factorum import`; needs --gm

    \b
      factorum export saga --format html -o saga.html
      factorum export saga --format discord --downtime 3
    """
    snapshot = Home().open(name).read()
    data = exports.export(Watched(snapshot.folder, snapshot.head), format, gm=gm, downtime=downtime).encode()
    if output is None:
        click.echo(data, nl=False)
    else:
        with explained("write the export"):
            if output.exists() and not output.is_file():  # a device or a pipe
                output.write_bytes(data)
            else:  # it may hold secrets, and may replace the only other copy
                files.put(output.resolve(), data)


COMMANDS = (export,)
