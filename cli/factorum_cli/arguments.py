"""Arguments that several subcommands share."""

from contextlib import suppress

import click

from factorum_core.engine.rulebook import GAMES, read_games
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Name
from factorum_saves.store.home import Home

GM_NAME = Name("by", "the GM's name")


def complete_campaign(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    with suppress(Refusal):
        return [name for name in Home().names() if name.casefold().startswith(typed.casefold())]
    return []


campaign_name = click.argument("name", metavar="CAMPAIGN", shell_complete=complete_campaign)
light_theme = click.option("--light", is_flag=True, help="Use the light theme.")
by_whom = click.option(
    "--by",
    default="",
    metavar="NAME",
    callback=lambda _, __, text: text and GM_NAME.parse(text),
    help="Your name, for undo to say whose step it takes back.",
)


def _parse_games(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> list[str] | None:
    names = [name for listed in typed for name in listed.split(",")]
    return None if not names or any(name.casefold() == "both" for name in names) else read_games(names)


which_game = click.option(
    "--game",
    "games",
    multiple=True,
    metavar="GAME",
    callback=_parse_games,
    shell_complete=lambda _, __, typed: [key for key in GAMES if key.startswith(typed)],
    help=f"{', '.join(GAMES)}, or both (the default).",
)
