"""`hand-over`: record that the changes have been copied to the sheets."""

import click

from factorum_cli import output
from factorum_cli.arguments import by_whom, campaign_name
from factorum_saves.imports import handing_over
from factorum_saves.store.home import Home


@click.command("hand-over")
@campaign_name
@click.argument("characters", metavar="[CHARACTER]...", nargs=-1)
@by_whom
def hand_over(name: str, characters: tuple[str, ...], by: str) -> None:
    """Mark the changes as copied to the sheets.

    `factorum export NAME --format changes` then lists only what changes from here on. With no character named, it
    marks them all. One undo takes it back.
    """
    result = handing_over.hand_over(Home().open(name, by), characters)
    output.mark_saved()
    click.echo(" ".join([*(entry.text for entry in result.entries), result.notice]).rstrip())
