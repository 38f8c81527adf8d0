"""How a game declares a key of the dashboard."""

from collections.abc import Callable

from msgspec import Struct

from factorum_core.model.state import State


class Key(Struct, frozen=True):
    """A key that opens one of a game's actions. It names the action, so the footer is drawn with no prompt loaded."""

    key: str
    action: str
    help: str
    hint: str = ""  # its word in the footer
    essential: bool = False  # the footer always has room for it
    begins: str = ""  # what it does to fill an empty Endeavours pane, as "gives an order"
    unavailable: Callable[[State], str | None] = lambda state: None
