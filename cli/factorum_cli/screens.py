"""What the subcommands that open a screen share. Textual is imported only when one of them is run."""

from typing import TYPE_CHECKING

from factorum_cli.loading import lasting_imports
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_saves.store.preferences import Network

if TYPE_CHECKING:
    from factorum_web.sharing import Sharing


def _share(name: str, address: str | None = None) -> "Sharing":
    from factorum_cli.sharing import share

    return share(name, address)


def _networks() -> list[Network]:
    from factorum_cli.networks import networks

    return networks()


def open_dashboard(home: Home, campaign: Campaign | None, *, guest: bool = False, notice: str = "") -> None:
    with lasting_imports():
        from factorum_tui.gm.dashboard import Dashboard
        from factorum_tui.gm.notices import Notice
        from factorum_tui.gm.router import Router

        router = Router(home, campaign, guest=guest, start_server=None if guest else _share, networks=_networks)
    if notice:
        router.notice = Notice("Done", [(notice, "text")])
    Dashboard(router).run_in_terminal()
