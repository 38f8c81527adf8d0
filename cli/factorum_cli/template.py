"""`template`: print a blank roster."""

import click

from factorum_core.engine.rulebook import GAMES, read_games
from factorum_saves.imports.template import headings

FIRST_GAME = next(iter(GAMES))


@click.command()
@click.option(
    "--game",
    metavar="GAME",
    default=FIRST_GAME,
    shell_complete=lambda _, __, typed: [key for key in GAMES if key.startswith(typed)],
    help=f"{', '.join(GAMES)}, or both; {FIRST_GAME} by default.",
)
@click.option("--rogue-trader", "shorthand", flag_value="rogue-trader", help="The same as --game rogue-trader.")
def template(game: str, shorthand: str | None) -> None:
    """Print a blank spreadsheet to fill in and import.

    \b
      factorum template > party.csv
    """
    names = GAMES if game.casefold() == "both" else game.split(",")
    click.echo(",".join(headings(read_games([shorthand] if shorthand else names))))
