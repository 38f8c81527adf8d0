"""Reporting a crash: one line for the terminal, and the details, which may hold secrets, in a private file."""

import time
import traceback

from factorum_saves.store import files
from factorum_saves.store.home import Home

STATUS = 70  # EX_SOFTWARE in sysexits.h
CALM = "something went wrong inside Factorum; all that it acknowledged is saved"


def report(error: BaseException) -> str:
    """Write the crash log, and give the line for the terminal."""
    try:
        home = Home()
        home.make()
        details = f"{time.ctime()}\n{''.join(traceback.format_exception(error))}"
        files.write(home.crash_log, details.encode(errors="replace"))
    except (OSError, RuntimeError):  # the second, if there is no home folder to be found
        return CALM
    return f"{CALM}. The details are in crash.log, in the GM's data folder"
