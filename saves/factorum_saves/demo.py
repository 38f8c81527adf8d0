"""A demo: a campaign in mid-play, built by running the commands in the file of its name under `demos/`.

A demo is known by the seed of its dice, which is its name. A campaign made by the user has a random seed.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from factorum_core.engine.rulebook import new_state
from factorum_core.model.errors import Refusal
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, roll
from factorum_saves.store.errors import SaveError, explained
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox

NAME = "demo"
SCRIPTS = Path(__file__).with_name("demos")


def name_for(games: Sequence[str]) -> str:
    """The name of one game's demo, or else of the demo that plays them all."""
    name = f"{NAME}-{games[0]}" if len(games) == 1 else NAME
    if not (SCRIPTS / f"{name}.txt").is_file():
        raise Refusal("that game has no demo")
    return name


def build(name: str = NAME) -> History:
    history = History(new_state(None if name == NAME else [name.removeprefix(f"{NAME}-")], seed=name))
    script = (SCRIPTS / f"{name}.txt").read_text(encoding="utf-8")
    list(Editor(history, roll).script(script.splitlines()))
    return history


def _is_demo(campaign: Campaign, name: str) -> bool:
    try:
        return campaign.read().state.seed == name
    except SaveError:  # it cannot be read, so it may be the user's
        return False


def _campaign_name(home: Home, name: str) -> str:
    """Where this demo is, or is to be made: under its own name, with a number if the user's campaign has that."""
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(place for place in candidates if not home.find(place) or _is_demo(home.open(place), name))


def open_demo(home: Home, name: str = NAME) -> Campaign:
    place = _campaign_name(home, name)
    return home.open(place) if home.find(place) else home.create(place, build(name))


def set_aside(home: Home, name: str = NAME) -> str | None:
    """Keep a demo that was played as an ordinary campaign, so that the next is fresh. Gives its new name, if any."""
    place = _campaign_name(home, name)
    if not home.find(place):
        return None
    campaign = home.open(place)
    if campaign.read().history == build(name) and not Inbox(campaign.folder).file.path.exists():
        return None
    kept = next(free for number in count(1) if not home.find(free := f"{name}-played-{number}"))
    with explained("set the demo aside"), home.claiming(kept) as folder:
        files.rename(campaign.folder, folder)
    return kept
