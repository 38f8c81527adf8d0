"""`import`: read rosters, homebrew or a backup."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from factorum_cli import output
from factorum_cli.arguments import by_whom, campaign_name
from factorum_core.engine.rulebook import new_state
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted, unknown
from factorum_saves.patterns import matching
from factorum_saves.store.home import Home

if TYPE_CHECKING:
    from factorum_saves.imports import Reading

WIDTH = 100
SHELL_EXPANDS_PATTERNS = sys.platform != "win32"


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """A line on a terminal's standard error, which each report overwrites and the end wipes."""
    width = shutil.get_terminal_size().columns - 1

    def report(text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r{text:<{width}.{width}}\r", err=True, nl=False)

    try:
        yield report
    finally:
        report("")


def _paths(typed: tuple[str, ...]) -> list[Path]:
    """A pattern that matches nothing stays as it is, to be refused by name."""
    if SHELL_EXPANDS_PATTERNS:
        return [Path(each) for each in typed]
    return [path for each in typed for path in matching(each) or [Path(each)]]


def _account(reading: "Reading", secrets: bool) -> Iterator[str]:
    veiled = [f"{reading.secret_title} is shown only with --gm."] if reading.secret else []
    sections = {"Read": reading.read, "Left out": reading.left_out, "Secret": reading.secret if secrets else veiled}
    for title, lines in sections.items():
        if lines:
            yield title
        for line in lines:
            indent = " " * (len(line) - len(line.lstrip()) + 4)
            yield textwrap.fill(f"  {line}", WIDTH, subsequent_indent=indent, break_on_hyphens=False)


@click.command("import")
@campaign_name
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would be read and left out, and change nothing.")
@click.option("--gm", "secrets", is_flag=True, help="Show what is secret too.")
@click.option("--encoding", metavar="NAME", help="Of text files that are not UTF-8 or UTF-16, such as windows-1250.")
@by_whom
def import_files(
    name: str, paths: tuple[str, ...], dry_run: bool, secrets: bool, encoding: str | None, by: str
) -> None:
    """Read rosters, homebrew endeavours or a backup.

    A roster is a spreadsheet (CSV, TSV or XLSX) or an actor exported from Foundry VTT. Homebrew is TOML. An import is
    all or nothing and one undo step; it updates characters by name, and keeps whatever the files do not speak of. A
    backup makes a new campaign, so it needs a name not yet in use.
    """
    from factorum_saves import imports

    home = Home()
    campaign = home.open(name, by) if home.find(name) else None
    snapshot = campaign.read() if campaign else None
    state, log = (snapshot.state, snapshot.log()) if snapshot else (new_state(), ())
    with _progress() as progress:
        reading = imports.read(_paths(paths), state, progress, encoding, log=log)
        if reading.backup and campaign:
            raise Refusal(f"there is already a campaign called {quoted(campaign.name)}; a backup needs a new name")
        if not (reading.backup or campaign):
            raise Refusal(f"{unknown('campaign', name, home.names())} (`factorum new {quote(name)}` creates it)")
        if dry_run:
            ending = "Nothing was changed: this was a dry run."
        elif campaign:
            progress("Saving")
            trouble = campaign.batch(reading.lines, reading.summary).notice
            ending = f"{reading.summary} One undo takes it back. {trouble}".rstrip()
        else:
            progress("Saving")
            created = home.create(name, reading.backup).name
            ending = f"Created {created}. Open it with: factorum play {quote(created)}"
    if not dry_run:
        output.mark_saved()
    click.echo("\n".join([*_account(reading, secrets), ending]))
