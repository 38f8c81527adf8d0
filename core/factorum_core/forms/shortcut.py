"""A key that a game adds to the dashboard.

The footer needs a game's keys for the first frame, so they are declared apart from its prompts, and each imports its
flow when it is pressed.
"""

from collections.abc import Callable
from typing import NamedTuple

from factorum_core.forms.form import Flow
from factorum_core.model.state import State
from factorum_core.views.types import Cursor


class Shortcut(NamedTuple):
    key: str
    help: str
    hint: str  # its word in the footer
    flow: Callable[[State, Cursor], Flow]
    unavailable: Callable[[State], str | None] = lambda state: None
    essential: bool = False  # the footer always has room for it
    begins: str = ""  # what it does to fill an empty Endeavours pane, as "gives an order"
