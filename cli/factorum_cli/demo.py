"""`demo`: the GM's dashboard on a campaign in mid-play."""

import click

from factorum_cli.arguments import which_game
from factorum_cli.screens import open_dashboard
from factorum_saves.demo import name_for, open_demo, set_aside
from factorum_saves.store.home import Home
from factorum_tui.terminal.presence import require_terminal


@click.command()
@click.option("--reset", is_flag=True, help="Start the demo afresh. One that you played is kept under another name.")
@which_game
def demo(reset: bool, games: list[str] | None) -> None:
    """Open the dashboard on a campaign in mid-play."""
    home, name = Home(), name_for(games or ())
    require_terminal()
    kept = set_aside(home, name) if reset else None
    notice = f"The demo that you played is kept as the campaign {kept}." if kept else ""
    open_dashboard(home, open_demo(home, name), notice=notice)
