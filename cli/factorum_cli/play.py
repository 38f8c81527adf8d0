"""`play`: the GM's dashboard."""

import click

from factorum_cli.arguments import by_whom, campaign_name
from factorum_cli.screens import open_dashboard
from factorum_core.model.errors import Refusal
from factorum_saves.store import preferences
from factorum_saves.store.home import Home
from factorum_tui.terminal.presence import require_terminal


def resume() -> None:
    """Open the last campaign played, or else the first screen."""
    require_terminal()
    home = Home()
    last = preferences.load(home).last
    open_dashboard(home, home.open(last) if last in home.names() else None)


@click.command()
@campaign_name
@by_whom
@click.option("--guest", is_flag=True, help="For a co-GM over SSH: this campaign only, and no files.")
def play(name: str, by: str, guest: bool) -> None:
    """Open the GM's dashboard."""
    home = Home()
    if guest and not home.find(name):  # the usual refusal would name the other campaigns
        raise Refusal("this campaign is no longer here; ask its host")
    campaign = home.open(name, by)
    require_terminal()
    open_dashboard(home, campaign, guest=guest)
