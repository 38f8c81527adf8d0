"""`play` and `demo`: the GM's dashboard. Textual is imported late, which saves `factorum --help` 0.4 seconds."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from factorum_cli.arguments import by_whom, campaign_name, which_game
from factorum_cli.loading import lasting_imports
from factorum_core.model.errors import Refusal
from factorum_saves.demo import name_for, open_demo, set_aside
from factorum_saves.store import preferences
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_tui.terminal.environment import require_terminal

if TYPE_CHECKING:
    from factorum_web.sharing import Sharing


def _share(name: str, address: str | None = None) -> "Sharing":
    from factorum_cli.sharing import share  # saves 75 ms of launch

    return share(name, address)


def _networks() -> list[preferences.Network]:
    from factorum_cli.networks import networks  # and this 4 ms

    return networks()


def open_dashboard(home: Home, campaign: Campaign | None, *, guest: bool = False, notice: str = "") -> None:
    with lasting_imports():
        from factorum_tui.gm.dashboard import Dashboard
        from factorum_tui.gm.router import Router

        router = Router(home, campaign, guest=guest, start_server=None if guest else _share, networks=_networks)
    if notice:
        router.report_done(notice)
    Dashboard(router).run_in_terminal()


def _still_here(home: Home, name: str) -> str | None:
    """The campaign that had this name when it was noted down. A title will not do, since a copy may share it."""
    with suppress(Refusal):
        return home.look_up(name, by_title=False)
    return None


def resume() -> None:
    """Open the last campaign played, or else the first screen."""
    require_terminal()
    home = Home()
    last = _still_here(home, preferences.load(home).last)
    open_dashboard(home, home.open(last) if last else None)


@click.command()
@campaign_name
@by_whom
@click.option("--guest", is_flag=True, help="For a co-GM over SSH: this campaign only, and no files.")
def play(name: str, by: str, guest: bool) -> None:
    """Open the GM's dashboard."""
    home = Home()
    if guest and not _still_here(home, name):  # the usual refusal would name the other campaigns
        raise Refusal("this campaign is no longer here; ask its host")
    campaign = home.open(name, by)
    require_terminal()
    open_dashboard(home, campaign, guest=guest)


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
