"""The schema and the example campaign of the current format: `python -m saves.examples.build [--freeze]`.

Until a format is released only its schema is kept, and the tests build the example afresh. `--freeze` writes the
example too, and the tests then hold every later Factorum to opening it.
"""

import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from factorum_core.common.merging import record
from factorum_core.common.proposals import propose, stand_in
from factorum_core.engine import phases
from factorum_core.engine.rulebook import new_state
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.games.maledictum import data as maledictum
from factorum_core.games.rogue_trader import data as rogue_trader
from factorum_core.model.categories import CHARACTERS, FINISHED_KEPT
from factorum_saves import imports, links, recaps
from factorum_saves.history.steps import History, travel
from factorum_saves.imports.handing_over import hand_over
from factorum_saves.players import Feed
from factorum_saves.store import format
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox
from factorum_saves.store.proposals import as_they_stand, proposals_file
from tests.saves.schema import schema

EXAMPLES = Path(__file__).parent
NAME = f"format-{format.FORMAT}"
SITE = "https://example.org"


def in_full(value: Any) -> Any:
    """As plain data, with the defaults that a save leaves out."""
    if isinstance(value, msgspec.Raw):
        return msgspec.json.decode(value)
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {key: in_full(each) for key, each in value.items()}
    return [in_full(each) for each in value] if isinstance(value, list | tuple) else value


def contents(campaign: Campaign) -> dict[str, Any]:
    """All that a campaign's files hold, each part as its own type."""
    snapshot = campaign.read()
    history, state = snapshot.history, snapshot.history.state
    maledictum.Party.of(state)
    rogue_trader.Dynasty.of(state)
    for who in state.characters:
        maledictum.Sheet.of(who)
    for e in state.endeavours:
        (rogue_trader.Order if e.game == rogue_trader.KEY else maledictum.Outlay).of(e)
    for project in state.projects:
        if project.data:
            maledictum.Materials.of(project)
    filed = [entry.filed for entry in snapshot.log() if entry.filed]
    for each in filed:
        maledictum.Party.of(each)
        rogue_trader.Dynasty.of(each)
    return {
        "history": history,
        "redone": travel(history.state, forth=history.undone[::-1]),
        "sheets": {owner: record.load(state, owner) for owner in state.imported},
        "log": [entry.text for entry in snapshot.log()],
        "filed": filed,
        "proposals": as_they_stand(proposals_file(campaign.folder).read(), history),
        "rolls": HandedRolls(campaign).read(),
        "links": links.Links(campaign.folder).read(),
        "recap": recaps.place_file(campaign.folder).read(),
    }


def import_sheets(campaign: Campaign) -> None:
    campaign.run("character Dane fate=2")  # of which his sheet says nothing
    snapshot = campaign.read()
    imports.read(sorted((EXAMPLES / "sheets").iterdir()), snapshot.state, log=snapshot.log()).save(campaign)
    campaign.run("give Tamsin solars=+30 why=Winnings")
    hand_over(campaign, ["Tamsin"])
    campaign.run("character Tamsin status=absent")


def send(campaign: Campaign, key: str, who: str, line: str, *, early: bool = False, **ties: str) -> str:
    state = campaign.read().state
    proposed = propose(state, CHARACTERS.named(state, who).id, line, early=early)
    Inbox(campaign.folder).propose(proposed, who, key.capitalize(), key, **ties)
    return proposed.line


def hear_proposals(campaign: Campaign) -> None:
    """Leaves one in each status."""
    inbox, state = Inbox(campaign.folder), campaign.read().state
    line = send(campaign, "docks", "Vex", 'declare scout who=Vex area="The docks"')
    inbox.accept(campaign, "docks", ["skill Vex Awareness total=35", f"{line} waive=yes"], changed=True)
    for area in ("spire", "sump", "ducts"):
        send(campaign, area, "Vex", f'declare scout who=Vex area="The {area}"')
    inbox.decline("spire", "Too well guarded.")
    inbox.withdraw("sump", CHARACTERS.named(state, "Vex").id)
    send(campaign, "work", "Vex", "declare income who=Vex skill=Stealth", replaces="ducts")
    send(campaign, "drill", "Mira", "declare combat")
    send(campaign, "agreed", "Orl", "declare combat", agrees_to="drill")
    send(campaign, "later", "Orl", "declare worship who=Orl", early=True)


def play_a_week(campaign: Campaign) -> None:
    """Plays the next downtime's week as far as a final test, and undoes all of it."""
    before = campaign.read().history.next_number
    campaign.script([f"cancel {e.number}" for e in campaign.read().state.endeavours if e.late])
    campaign.script(["mission end", "project Lantern progress=5", "slots Orl extra=+2", "week open deadline=Sunday"])
    feed = Feed(campaign)
    orl = feed.character_named("Orl")
    feed.send(orl, Sending(("declare craft who=Orl item=Lantern",)))
    feed.send(orl, Sending(act=Act.DONE))
    for _ in ("its progress", "its final test"):
        rolls = HandedRolls(campaign).standing(history := campaign.read().history, Inbox(campaign.folder).read(history))
        feed.send(orl, Sending(act=Act.ROLL, about=str(rolls[-1].serial), dice=(2,)))
    send(campaign, "order", "Orl", "declare background who=Orl name=Trade")
    send(campaign, "help", "Vex", f"assist {stand_in('order')} Vex skill=Stealth")
    campaign.script(["undo"] * sum(step.number >= before for step in campaign.read().history.done))


def finished_long_ago() -> Iterator[str]:
    """Enough for the first of each to be filed in the log."""
    for number in range(FINISHED_KEPT + 1):
        yield f'misfortune "Old trouble {number}" start=1 limit=4 state=ended'
        yield from (f'venture "Old trade {number}"', f'objective "Old trade {number}" Buyer state=done')
        yield f'conclude "Old trade {number}" waive=yes'


def play(campaign: Campaign) -> None:
    founding, *calls, last = (EXAMPLES / f"{NAME}.txt").read_text(encoding="utf-8").split("\n\n")
    voyage = [line for week in range(200) for line in (f"give party solars=+{week + 1} why=Wages", "advance days=7")]
    campaign.script(founding.splitlines())
    line = send(campaign, "rations", "Vex", "buy Vex Rations price=5")
    Inbox(campaign.folder).accept(campaign, "rations", [f"{line} d100=05"], changed=True)
    campaign.script([*finished_long_ago(), *voyage])
    campaign.run(f"amend {campaign.read().history.next_number - 120} why=Bonus")  # which undo will only half reach
    import_sheets(campaign)
    for call in calls:
        recaps.Recaps(campaign.read()).mark_told()
        campaign.script(call.splitlines())
    hear_proposals(campaign)
    campaign.script(last.splitlines())
    campaign.run("give Vex solars=+100 why=Reward")
    recaps.Recaps(campaign.read()).mark_told()
    recaps.Recaps(campaign.read()).mark_told()
    campaign.run(f"amend {campaign.read().history.next_number - 1} solars=+150")
    recaps.Recaps(campaign.read()).mark_told()
    recaps.Recaps(campaign.read()).mark_told()  # which tells the correction
    state, rolls = campaign.read().state, HandedRolls(campaign)
    vex = CHARACTERS.named(state, "Vex").id
    rolls.hand_over(phases.waiting_rolls(state))
    rolls.throw([roll.serial for roll in rolls.read() if roll.character == vex][-1], vex, [42])
    send(campaign, "auspex", "Vex", "buy Vex Auspex price=10 availability=scarce")
    rolls.hand_over_proposal("auspex", propose(state, vex, "buy Vex Auspex price=20 availability=scarce"), changed=True)
    play_a_week(campaign)
    issuer = links.Links(campaign.folder)
    issuer.remember(SITE)
    issuer.link(vex, SITE)
    issuer.short_link(SITE)
    issuer.try_short_link("wrong")


def build(target: Path) -> None:
    """The campaign's folder, with its values beside it."""
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Home(Path(scratch)).create("example", History(new_state(seed="example"))).folder
        play(Campaign(folder, "Ana", lambda sides: dice.randint(1, sides)))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*"))
    target.with_suffix(".json").write_bytes(msgspec.json.encode(in_full(contents(Campaign(target)))) + b"\n")


if __name__ == "__main__":
    if (EXAMPLES / NAME).exists():
        sys.exit(f"Format {format.FORMAT} is released, and its example never changes. Raise FORMAT first.")
    (EXAMPLES / f"{NAME}.schema.json").write_bytes(msgspec.json.format(msgspec.json.encode(schema()), indent=1) + b"\n")
    if "--freeze" in sys.argv:
        build(EXAMPLES / NAME)
