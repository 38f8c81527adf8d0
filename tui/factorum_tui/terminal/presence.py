"""The check that there is a terminal, without which Textual would spin for ever."""

import os

from factorum_core.model.errors import Refusal


def require_terminal() -> None:
    if not all(map(os.isatty, (0, 1, 2))):
        raise Refusal(
            "this screen needs a terminal (over SSH, use ssh -t); `factorum show` and `factorum do` need none"
        )
