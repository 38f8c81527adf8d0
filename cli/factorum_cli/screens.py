"""Opening the GM's dashboard. Textual is imported only then, which saves `factorum --help` 0.4 seconds."""

from typing import TYPE_CHECKING

from factorum_cli.loading import lasting_imports
from factorum_cli.networks import networks
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home

if TYPE_CHECKING:
    from factorum_web.sharing import Sharing


def _share(name: str, address: str | None = None) -> "Sharing":
    from factorum_cli.sharing import share  # saves 75 ms of launch

    return share(name, address)


def open_dashboard(home: Home, campaign: Campaign | None, *, guest: bool = False, notice: str = "") -> None:
    with lasting_imports():
        from factorum_tui.gm.dashboard import Dashboard
        from factorum_tui.gm.notices import Notice
        from factorum_tui.gm.router import Router

        router = Router(home, campaign, guest=guest, start_server=None if guest else _share, networks=networks)
    if notice:
        router.notice = Notice("Done", [(notice, "text")])
    Dashboard(router).run_in_terminal()
