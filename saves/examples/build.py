"""Build an example campaign in the current format: `python saves/examples/build.py NEW_FOLDER`.

An example is built once, when its format is released. The tests then hold every later Factorum to opening it.
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import msgspec

from factorum_core.common.proposals import propose
from factorum_core.engine.rulebook import new_state
from factorum_core.model.categories import CHARACTERS
from factorum_saves.history.steps import History
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox


def in_full(value: Any) -> Any:
    """As plain data, with the defaults that a save leaves out."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: in_full(each) for key, each in value.items()}
    return [in_full(each) for each in value] if isinstance(value, list) else value


def play(campaign: Campaign) -> None:
    founding, *calls, last = Path(__file__).with_name("commands.txt").read_text(encoding="utf-8").split("\n\n")
    voyage = [line for week in range(200) for line in (f"give party solars=+{week + 1} why=Wages", "advance days=7")]
    campaign.script([*founding.splitlines(), *voyage])
    campaign.batch(["character Dane status=absent", "skill Dane Logic total=35"], "Dane is read in from a roster.")
    for call in calls:
        campaign.script(call.splitlines())
    inbox, state = Inbox(campaign.folder), campaign.read().state
    for area in ("The docks", "The spire", "The sump"):
        proposed = propose(state, CHARACTERS.named(state, "Vex").id, f'declare scout who=Vex area="{area}"')
        inbox.propose(proposed, "Vex", "Scout Surroundings")
    first, second, _ = inbox.load()
    inbox.accept(campaign, first.key, [first.proposed.line], changed=False)
    inbox.decline(second.key, "Too well guarded.")
    campaign.script(last.splitlines())
    campaign.run("give Vex solars=+100 why=Reward")
    campaign.run(f"amend {campaign.read().history.next_number - 1} solars=+150")
    campaign.script(["give Orl solars=-25 why=Incense", "undo"])


def build(target: Path) -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Home(Path(scratch)).create("example", History(new_state(seed="example"))).folder
        campaign = Campaign(folder, "Ana", lambda sides: dice.randint(1, sides))
        play(campaign)
        shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*"))
    snapshot = Campaign(target).read()
    values = {"state": in_full(snapshot.state), "log": [entry.text for entry in snapshot.log()]}
    target.with_suffix(".json").write_bytes(msgspec.json.format(msgspec.json.encode(values), indent=1) + b"\n")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
