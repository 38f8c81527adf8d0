"""The demo: a campaign in mid-play, built by running the commands in `demo.txt`."""

import shutil
from pathlib import Path

from factorum_core.model.state import State
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History
from factorum_saves.store.campaign import Campaign, roll
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

NAME = "demo"


def build() -> History:
    history = History(State(seed=NAME))
    script = Path(__file__).with_name("demo.txt").read_text(encoding="utf-8")
    list(Editor(history, roll).script(script.splitlines()))
    return history


def open_demo(home: Home, *, reset: bool = False) -> Campaign:
    """A reset sets the old demo aside until the next one, in case someone had made it their own."""
    if reset and home.find(NAME):
        with explained("reset the demo"):
            shutil.rmtree(aside := home.path / "demo-before-reset", ignore_errors=True)
            home.open(NAME).folder.rename(aside)
    return home.open(NAME) if home.find(NAME) else home.create(NAME, build())
