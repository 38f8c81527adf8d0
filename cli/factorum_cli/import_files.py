"""`import` and `template`: read rosters, tables, homebrew or a backup, and write blank spreadsheets."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from factorum_cli import output
from factorum_cli.arguments import by_whom, campaign_name
from factorum_core.common.merging.three_way import Take
from factorum_core.engine.rulebook import GAMES, new_state, read_games
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital, count, listing, printable, quoted, unknown
from factorum_saves import imports
from factorum_saves.imports import Reading
from factorum_saves.imports.disputes import Dispute, settle
from factorum_saves.imports.template import headings, workbook
from factorum_saves.patterns import matching
from factorum_saves.store.home import Home

WIDTH = 100
FIRST_GAME, WORKBOOK_GAME = next(iter(GAMES)), "rogue-trader"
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
        return [Path(word) for word in typed]
    return [path for word in typed for path in matching(word) or [Path(word)]]


def _account(reading: Reading, secrets: bool) -> Iterator[str]:
    veiled = [f"{reading.secret_title}: shown only with --gm."] if reading.secret else []
    sections = {"Read": reading.read, "Left out": reading.left_out, "Secret": reading.secret if secrets else veiled}
    for title, lines in sections.items():
        if lines:
            yield title
        for line in lines:
            indent = " " * (len(line) - len(line.lstrip()) + 4)
            yield textwrap.fill(f"  {line}", WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _line(dispute: Dispute, secrets: bool) -> str:
    return dispute.line(secrets=secrets) + (" (--gm shows it)" if dispute.veiled and not secrets else "")


def _refuse(disputes: list[Dispute], secrets: bool) -> NoReturn:
    """List the conflicts where there is nobody to ask, and say how a script can answer them."""
    click.echo("\n".join(["Conflicts", *(f"  {_line(conflict, secrets)}" for conflict in disputes)]), err=True)
    takes = (f"--take {take}" for take in Take if all(take in dispute.choices for dispute in disputes))
    advice = disputes[0].advice or f"choose with {listing(takes, 'or')}"
    raise Refusal(
        f"nothing was changed, because of {count(len(disputes), 'conflict')}; "
        f"{advice}, or import in a terminal to be asked"
    )


def _ask(secrets: bool, dispute: Dispute, title: str) -> str:
    lines = ["", f"{capital(title)}. {_line(dispute, secrets)}", *(f"  {_line(it, secrets)}" for it in dispute.covers)]
    for word, (label, result) in dispute.choices.items():
        lines.append(f"{word:>10}  {label}" + ("" if dispute.veiled and not secrets else f": {result}"))
    width = shutil.get_terminal_size().columns
    click.echo("\n".join(textwrap.fill(line, width, subsequent_indent="    ") for line in lines), err=True)
    return str(click.prompt("Answer", type=click.Choice(list(dispute.choices), case_sensitive=False), err=True))


@click.command("import")
@campaign_name
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--dry-run", is_flag=True, help="Show what would be read and left out, and change nothing.")
@click.option("--gm", "secrets", is_flag=True, help="Show what is secret too.")
@click.option("--as", "kind", metavar="KIND", help="What a spreadsheet lists, such as characters or misfortunes.")
@click.option("--encoding", metavar="NAME", help="Of text files that are not UTF-8 or UTF-16, such as windows-1250.")
@click.option(
    "--take",
    type=click.Choice([str(take) for take in Take]),
    help="Answer every conflict: the changes made here were copied to the sheets; they were not, so both count; "
    "keep the campaign's figure; or let all that the file says win.",
)
@click.option(
    "--match",
    "matches",
    nargs=2,
    multiple=True,
    metavar="NAME CHARACTER",
    help="Say which character a name in the files means, where it could mean two.",
)
@by_whom
def import_files(
    name: str,
    paths: tuple[str, ...],
    dry_run: bool,
    secrets: bool,
    kind: str | None,
    encoding: str | None,
    take: str | None,
    matches: tuple[tuple[str, str], ...],
    by: str,
) -> None:
    """Read rosters, tables of things, homebrew endeavours or a backup.

    A roster is a spreadsheet (CSV, TSV or XLSX) or an actor exported from Foundry VTT. A spreadsheet can also list
    prices, holdings, assets, debts, misfortunes or Endeavours. Homebrew is TOML. A folder stands for the files in it.
    An import is all or nothing and one undo step. Importing again keeps what only one side has changed, and asks about
    the rest. A backup makes a new campaign, so it needs a name not yet in use.
    """
    home = Home()
    campaign = home.open(name, by) if home.find(name) else None
    snapshot = campaign.read() if campaign else None
    answers: dict[str, str] = {}
    choice = Take(take) if take else None
    with _progress() as progress:

        def read() -> Reading:
            state, log = (snapshot.state, snapshot.log()) if snapshot else (new_state(), ())
            return imports.read(
                _paths(paths),
                state,
                progress,
                encoding,
                log=log,
                take=choice,
                answers=answers,
                matches=dict(matches),
                kind=kind,
            )

        reading = read()
        if reading.backup and campaign:
            raise Refusal(f"there is already a campaign called {quoted(campaign.name)}; a backup needs a new name")
        if not (reading.backup or campaign):
            raise Refusal(f"{unknown('campaign', name, home.names())} (`factorum new {quote(name)}` creates it)")
        while reading.conflicts:
            progress("")
            if not _can_ask():
                _refuse(reading.conflicts, secrets)
            answers |= settle(reading.conflicts, answers, partial(_ask, secrets))
            reading = read()
        if dry_run:
            ending = "Nothing was changed: this was a dry run."
        elif campaign and snapshot:
            trouble = reading.save(campaign, snapshot.version, progress).notice
            ending = f"{reading.summary} One undo takes it back. {trouble}".rstrip()
        else:
            assert reading.backup
            progress("Saving")
            created = home.create(name, *reading.backup).name
            ending = f"Created {created}. Open it with: factorum play {quote(created)}"
    if not dry_run:
        output.mark_saved()
    click.echo("\n".join([*_account(reading, secrets), ending]))


@click.command()
@click.argument("what", metavar="[KIND | FILE.xlsx]", default="characters")
@click.option(
    "--game",
    metavar="GAME",
    shell_complete=lambda _, __, typed: [key for key in GAMES if key.startswith(typed)],
    help=f"{', '.join(GAMES)}, or both; by default {FIRST_GAME}, or {WORKBOOK_GAME} for a workbook.",
)
@click.option("--rogue-trader", "shorthand", flag_value="rogue-trader", help="The same as --game rogue-trader.")
def template(what: str, game: str | None, shorthand: str | None) -> None:
    """Print a blank spreadsheet to fill in and import, or write a workbook with a sheet for each kind.

    KIND is characters, catalogue, dynasty, assets, holdings, debts, misfortunes or endeavours.

    \b
      factorum template > party.csv
      factorum template misfortunes > misfortunes.csv
      factorum template dynasty.xlsx
    """
    game = shorthand or game
    games = read_games(GAMES if game.casefold() == "both" else game.split(",")) if game is not None else []
    if not what.casefold().endswith(".xlsx"):
        click.echo(",".join(headings(games, what)))
        return
    try:
        with Path(what).open("xb") as file:
            file.write(workbook(games or [WORKBOOK_GAME]))
    except OSError as error:
        raise Refusal(f"{what} cannot be written: {error.strerror}") from None
    click.echo(f"Wrote {printable(what)}. Fill it in, and then: factorum import CAMPAIGN {printable(quote(what))}")
