"""What the program's surroundings say about its terminal."""

import os
import signal
import sys

from factorum_core.model.errors import Refusal


def drop_misleading_variables() -> None:
    """Hide from Textual an exported size, which a resize outdates, and an empty NO_COLOR, which means colour."""
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)


def suspend() -> None:
    """Stop this job as Ctrl-Z does, if a shell is there to take the terminal and give it back.

    Only such a shell gives a job its own process group. SSH's forced command leads the session's group, so it goes on.
    """
    if sys.platform != "win32" and os.getpgrp() != os.getsid(0):
        os.killpg(os.getpgrp(), signal.SIGTSTP)


def require_terminal() -> None:
    """Refuse to open a screen where there is no terminal, for Textual would spin for ever."""
    if not all(map(os.isatty, (0, 1, 2))):
        raise Refusal(
            "this screen needs a terminal (over SSH, use ssh -t); `factorum show` and `factorum do` need none"
        )
