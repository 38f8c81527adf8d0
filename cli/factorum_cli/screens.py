"""What the subcommands that open a screen share. Textual is imported only when one of them is run."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from factorum_cli.serve import share
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home


@contextmanager
def lasting_imports() -> Iterator[None]:
    """What is loaded here lasts as long as the program, so searching it for garbage, now or later, is time lost."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def open_dashboard(home: Home, campaign: Campaign | None, *, guest: bool = False, notice: str = "") -> None:
    with lasting_imports():
        from factorum_tui.gm.dashboard import Dashboard
        from factorum_tui.gm.notices import Notice
        from factorum_tui.gm.router import Router

    router = Router(home, campaign, guest=guest, start_server=None if guest else share)
    if notice:
        router.notice = Notice("Done", [(notice, "text")])
    Dashboard(router).run_in_terminal()
