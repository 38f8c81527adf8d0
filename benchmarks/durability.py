"""Try to lose a command: kills, a failure at every step of a write, and crowds.

    python -m benchmarks.durability

The tests run the same trials, smaller. A broken promise raises; the figures go in
`docs/development/testing.md`.
"""

import errno
import http.client
import multiprocessing
import os
import random
import re
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count, islice
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median
from typing import IO, Any
from unittest.mock import patch

import filelock

from factorum_core.engine import phases
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.model.errors import Refusal
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import UNDO_DEPTH, Result
from factorum_saves.store import backups, check, files, format, restore
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox
from tests.web.serving import Server
from tests.week import FIVE, Phone, party_of

SMALL_LOG_FILES = 3  # entries, so that every few writes close one
EXAMPLES = Path(__file__).parents[1] / "saves" / "examples"
MISSION = ["mission start", "mission end"]


def marked(tag: str) -> str:
    """A command that changes both the state and the log, and can be found again."""
    return f"give dynasty achievement=+1 why=<{tag}>"


def tags(campaign: Campaign) -> list[str]:
    """The marked commands in a campaign, whose state and log must agree on them."""
    snapshot = campaign.read()
    found = [tag for entry in snapshot.log() for tag in re.findall("<(.+)>", entry.text)]
    assert len(set(found)) == len(found) == Dynasty.of(snapshot.state).achievement, (
        "a command is doubled, or half there"
    )
    return found


def seasoned(home: Home, name: str, commands: int = UNDO_DEPTH) -> Campaign:
    """A campaign old enough that each new step pushes another into the log."""
    campaign = home.create(name)
    campaign.script([marked(f"old-{number}") for number in range(commands)])
    return campaign


def drafts(campaign: Campaign) -> list[Path]:
    return list(campaign.folder.rglob("*.tmp"))


def _write_until_killed(campaign: Campaign, prefix: str, pipe: Connection) -> None:
    format.ENTRIES_PER_FILE = SMALL_LOG_FILES
    for number in count():
        tag = f"{prefix}-{number}"
        campaign.batch([marked(tag), *(MISSION if number % 3 == 2 else [])])
        pipe.send(tag)


def kills(home: Home, times: int, seed: int = 0) -> Counter[str]:
    """Kill a busy writer, again and again. Gives a tally of where the kills landed."""
    dice, tally = random.Random(seed), Counter[str]()
    for kill in range(times):
        if kill % 100 == 0:
            campaign = seasoned(home, f"kills {kill}")
        before, (ours, theirs) = tags(campaign), multiprocessing.Pipe(duplex=False)
        writer = multiprocessing.Process(target=_write_until_killed, args=(campaign, f"k{kill}", theirs))
        writer.start()
        theirs.close()
        acknowledged = [ours.recv()]
        start = time.perf_counter()
        acknowledged.append(ours.recv())
        time.sleep(dice.uniform(0, 3) * (time.perf_counter() - start))  # anywhere in the next three writes
        writer.kill()
        writer.join()
        with ours, suppress(EOFError, BrokenPipeError):
            while ours.poll():
                acknowledged.append(ours.recv())
        now, expected = tags(campaign), before + acknowledged
        assert now in (expected, [*expected, f"k{kill}-{len(acknowledged)}"]), "an acknowledged command is lost"
        assert not check.check(campaign.folder).damaged
        left = drafts(campaign)
        assert len(left) <= 1, "drafts pile up"
        unnamed = set(files.names_in(campaign.folder / format.LOG)) - set(campaign.read().head.closed)
        tally["acknowledged commands"] += len(acknowledged)
        tally["kills with a file half written"] += len(left)
        tally["kills while closing a log file"] += bool(unnamed)
        tally["kills after the rename, before the acknowledgement"] += len(now) - len(expected)
    return tally


def _upgrade(campaign: Campaign, pipe: Connection) -> None:
    """Tells when the old head has been read, and so the writing begins, and again when that is over."""

    def work(editor: Editor) -> list[Result]:
        pipe.send(time.perf_counter())
        return [editor.run("note Upgraded")]

    campaign.edit(work)
    pipe.send(time.perf_counter())


def _side_files(campaign: Campaign) -> list[Any]:
    return [side_file.read() for side_file in check.side_files(campaign.folder)]


def upgrades(home: Home, times: int, seed: int = 0) -> Counter[str]:
    """Kill the first write to a campaign in each older format. It must be left whole, in that format or the current."""
    tallies = (_upgrades_from(old, home, times, random.Random(seed)) for old in range(1, format.FORMAT))
    return sum(tallies, Counter[str]())


def _upgrades_from(old: int, home: Home, times: int, dice: random.Random) -> Counter[str]:
    tally, campaign, example = Counter[str](), Campaign(home.campaigns / "old"), Campaign(EXAMPLES / f"format-{old}")
    old_files = [example.folder / format.HEAD, *(side_file.path for side_file in check.side_files(example.folder))]
    old_head, *old_side_files = (path.read_bytes() for path in old_files if path.exists())
    original, side_files = example.read(), _side_files(example)
    old_log, lasts = list(original.log()), 0.0
    for kill in range(times + 1):  # the first is left to finish, and is timed
        shutil.rmtree(campaign.folder, ignore_errors=True)
        shutil.copytree(example.folder, campaign.folder)
        ours, theirs = multiprocessing.Pipe(duplex=False)
        writer = multiprocessing.Process(target=_upgrade, args=(campaign, theirs))
        writer.start()
        theirs.close()
        with ours:
            start = ours.recv()
            lasts = lasts or ours.recv() - start
            time.sleep(dice.uniform(0, 1.2) * lasts)
            writer.kill()
            writer.join()
        snapshot, upgraded = campaign.read(), (campaign.folder / format.HEAD).read_bytes() != old_head
        log = list(snapshot.log())
        assert snapshot.state == original.state and log[: len(old_log)] == old_log, "the campaign has changed"
        assert [entry.text for entry in log[len(old_log) :]] == (["Upgraded"] if upgraded else [])
        assert _side_files(campaign) == side_files, "a side file has changed"
        assert not check.check(campaign.folder).damaged
        if kill:
            tally[f"kills in format {old} that left it {'upgraded' if upgraded else 'as it was'}"] += 1
            tally["kills with a file half written"] += len(drafts(campaign))
        campaign.run("note Again")
        kept = [each.path for each in backups.listed(campaign.folder) if each.occasion == backups.Occasion.UPGRADE]
        assert [path.read_bytes() for path in kept] == [old_head], "the old head is not kept once"
        kept = (campaign.folder / backups.FOLDER).glob("before-format-*")
        assert sorted(path.read_bytes() for path in kept) == sorted(old_side_files), "an old side file is not kept"
        assert _side_files(campaign) == side_files, "a side file has changed"
    return tally


class Posts:
    """Posts forms to a real server, and kills it while it deals with one."""

    def __init__(self, server: Server, seed: int) -> None:
        self.server, self.dice, self.link = server, random.Random(seed), server.link("Vex")
        self.lasts = 0.0

    def send(self, answers: dict[str, str], ticket: str = "first", link: str = "") -> bool:
        """Whether it is acknowledged."""
        try:
            return bool(self.server.send(link or self.link, answers, ticket).status == http.HTTPStatus.SEE_OTHER)
        except (OSError, http.client.HTTPException):
            return False

    def timed(self, answers: dict[str, str], ticket: str = "first") -> None:
        start = time.perf_counter()
        assert self.send(answers, ticket)
        self.lasts = time.perf_counter() - start

    def killed(self, answers: dict[str, str], ticket: str = "first") -> bool:
        """The kill comes at any moment of the time that the last post took, or just after. A new server follows."""
        killer = threading.Timer(self.dice.uniform(0, 1.2) * self.lasts, self.server.kill)
        killer.start()
        acknowledged = self.send(answers, ticket)
        killer.join()
        assert not check.check(self.server.campaign.folder).damaged
        self.server.start()
        return acknowledged


def _with_a_player(home: Home, name: str) -> Campaign:
    campaign = seasoned(home, name)
    campaign.script(["character Vex", "skill Vex Stealth total=45 advances=1"])
    return campaign


def proposals(home: Home, times: int, seed: int = 0) -> Counter[str]:
    """Kill the server during a browser's proposal. The form is then sent again, and must count once."""
    tally = Counter[str]()
    with Server(_with_a_player(home, "proposals")) as server:
        posts = Posts(server, seed)
        for kill in range(times):
            posts.timed({"+kind": "scout", "area": "Earlier"}, server.ticket(posts.link))
            earlier, ticket = server.waiting(), server.ticket(posts.link)
            form = {"+kind": "scout", "area": f"Deck {kill}"}
            acknowledged = posts.killed(form, ticket)
            kept = server.waiting() != earlier
            assert kept or not acknowledged, "an acknowledged proposal is lost"
            assert posts.send(form, ticket)
            *others, last = server.waiting()
            assert others == earlier and form["area"] in last.proposed.line, "a proposal is lost or doubled"
            for each in server.waiting():
                server.inbox.decline(each.key, "")
            tally["acknowledged" if acknowledged else "kept, not acknowledged" if kept else "not kept"] += 1
    return tally


def rolls(home: Home, times: int, seed: int = 0) -> Counter[str]:
    """Kill the server during a handed roll. The player then sends a better die, which must not replace a kept one."""
    campaign, tally = _with_a_player(home, "rolls"), Counter[str]()
    handed = HandedRolls(campaign)

    def hand_over() -> dict[str, str]:
        campaign.script([f"cancel {e.number}" for e in campaign.read().state.endeavours] or ["note Begun"])
        campaign.run("declare income who=Vex skill=Stealth")
        handed.hand_over(phases.waiting_rolls(campaign.read().state))
        return {"+kind": f"+roll {handed.read()[-1].serial}", "d100/0": "87"}

    def dice() -> tuple[list[int], list[int]]:
        """Those that are kept, and those that are played."""
        kept = handed.read()[-1].dice or []
        return kept, [test.die for test in campaign.read().state.endeavours[0].tests]

    with Server(campaign) as server:
        posts = Posts(server, seed)
        for _ in range(times):
            posts.timed(hand_over())
            form = hand_over()
            acknowledged, (kept, played) = posts.killed(form), dice()
            assert (kept, played) in (([], []), ([87], []), ([87], [87])), "a die is played but not kept"
            assert played or not acknowledged, "an acknowledged roll is lost"
            posts.send(form | {"d100/0": "1"})
            assert dice() == ((kept, played) if kept else ([1], [1])), "a player has had two goes, or none"
            if played:
                tally["acknowledged" if acknowledged else "played, not acknowledged"] += 1
            else:
                tally["kept for the GM to play" if kept else "not kept"] += 1
    return tally


def _at_once(posts: Posts, campaign: Campaign, forms: dict[str, dict[str, str]], *, kill: bool) -> set[str]:
    """Post a form from each of these links together, while the GM undoes a step. Gives the links acknowledged."""
    server, tickets = posts.server, {link: posts.server.ticket(link) for link in forms}

    def undo() -> None:
        with files.locked(campaign.folder):
            if (step := campaign.read().history.last_step) and step.player:
                campaign.run("undo")

    def amid_the_posts(act: Callable[[], None], replies: int, share: float) -> None:
        """Act after so many replies and a share of one post's time, so the moment suits a slow machine too."""
        for _ in islice(as_completed(sent), replies):
            pass
        time.sleep(share * posts.lasts / len(FIVE))
        act()

    start, dice = time.perf_counter(), posts.dice
    with ThreadPoolExecutor(len(forms) + 2) as pool:
        sent = [pool.submit(posts.send, forms[link], tickets[link], link) for link in forms]
        acts = [
            pool.submit(amid_the_posts, act, dice.randrange(len(FIVE)), dice.random())
            for act in (undo, server.kill)
            if kill
        ]
    replies = [each.result() for each in (*sent, *acts)][: len(sent)]
    if kill:
        assert not check.check(campaign.folder).damaged
        server.start()
    elif not posts.lasts:  # a later round may be only resends, which are too quick to time the kills by
        posts.lasts = time.perf_counter() - start
    return {link for link, acknowledged in zip(forms, replies, strict=True) if acknowledged}


def _finish_at_once(posts: Posts, campaign: Campaign, phones: dict[str, Phone], *, kill: bool) -> int:
    """Each of these links says "I'm done", and then says it again. Gives how many were acknowledged the first time."""
    forms = {link: {"+kind": "+done"} for link in phones}
    acknowledged, history = _at_once(posts, campaign, forms, kill=kill), campaign.read().history
    for character in (phones[link].character for link in acknowledged):
        assert character in history.state.week.done or history.is_held(character), "an acknowledged “I'm done” is lost"
    _at_once(posts, campaign, forms, kill=False)
    return len(acknowledged)


def _roll_at_once(posts: Posts, campaign: Campaign, phones: dict[str, Phone], *, kill: bool) -> dict[str, int]:
    """Each link that has a die throws 87, and then tries 86. Gives the die that must count, by character."""
    calls = {link: phone.call("roll") for link, phone in phones.items() if phone.calls("roll")}

    def throw(die: int, *, kill: bool) -> dict[str, int]:
        forms = {link: {"+kind": f"+roll {serial}", "d100/0": str(die)} for link, serial in calls.items()}
        acknowledged = _at_once(posts, campaign, forms, kill=kill)
        kept = {
            roll.character: roll.dice[0] for roll in HandedRolls(campaign).read() if str(roll.serial) in calls.values()
        }
        declared = {member for e in campaign.read().state.endeavours for member in e.members}
        for character in (phones[link].character for link in acknowledged):  # an undone roll also leads to the seat
            assert character in kept or character not in declared, "an acknowledged die is lost"
        return kept

    first, second = throw(87, kill=kill), throw(86, kill=False)
    assert first.items() <= second.items(), "a player had a second go"
    return second


def weeks(home: Home, times: int, seed: int = 0) -> Counter[str]:
    """Five players are done at once, and then roll at once. Each time the GM undoes, and the server is killed."""
    campaign, tally = home.create("weeks"), Counter[str]()
    campaign.script([*party_of(FIVE), "catalogue Rope price=10"])
    inbox = Inbox(campaign.folder)
    with Server(campaign) as server:
        posts, phones = Posts(server, seed), {server.link(name): Phone(campaign, name) for name in FIVE}
        for week in range(times + 1):  # the first is left in peace, and is timed
            campaign.run("week open")
            for name, phone in zip(FIVE, phones.values(), strict=True):
                phone.propose(f"buy {name} Rope", f"declare income who={name} skill=Stealth")
            before = [Sheet.of(who).solars for who in campaign.read().state.characters]
            acknowledged = _finish_at_once(posts, campaign, phones, kill=bool(week))
            dice, history = _roll_at_once(posts, campaign, phones, kill=bool(week)), campaign.read().history
            undone = {who.id for who in history.state.characters if history.is_held(who.id)}
            if week:
                tally["done, and acknowledged"] += acknowledged
                tally["done, or not, unacknowledged"] += len(FIVE) - acknowledged
                tally["players whose step was undone"] += len(undone)

            for proposal in inbox.waiting(history):
                assert proposal.proposed.character in undone, "a sound proposal is left waiting"
                inbox.accept(campaign, proposal.key, [proposal.proposed.line], changed=False)
            for e in phases.waiting_rolls(campaign.read().state):
                campaign.run(f"roll {e.number}")
            state = campaign.read().state
            for who, solars in zip(state.characters, before, strict=True):
                (die,) = (e.tests[0].die for e in state.endeavours if who.id in e.members)
                assert (Sheet.of(who).solars, len(who.items)) == (solars - 10, week + 1), "not bought exactly once"
                assert die == dice[who.id] if who.id in dice else who.id in undone, "a player's die does not count"
            campaign.script(["week close", "advance", "resolve", *MISSION])
    return tally


@contextmanager
def failing(step: int, code: int, *, lasting: bool) -> Iterator[list[str]]:
    """Make the system's `step`th call fail, and if `lasting` every later one. Gives the calls that failed."""
    calls, failed = count(), list[str]()

    def trip(name: str) -> None:
        if next(calls) == step or (failed and lasting):
            failed.append(name)
            raise OSError(code, os.strerror(code))

    def guarded(real: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **keywords: Any) -> Any:
            trip(real.__name__)
            return real(*args, **keywords)

        return call

    def torn(*args: Any, **keywords: Any) -> IO[bytes]:
        file: IO[bytes] = open(*args, **keywords)  # noqa: PTH123, SIM115
        real = file.write

        def write(data: bytes) -> int:
            half = real(data[: len(data) // 2])
            trip("write")
            return half + real(data[half:])

        file.write = write  # type: ignore[assignment, method-assign]
        return file

    calls_of = {
        os: ("open", "rename", "mkdir", "chmod", "unlink", "listdir"),
        files: ("_sync", "_move"),  # each system has its own call for these
        Path: ("read_bytes",),
        filelock: ("lock_descriptor", "unlock_descriptor"),
    }
    with ExitStack() as patches:
        patches.enter_context(patch.object(files, "open", torn, create=True))
        for owner, names in calls_of.items():
            for name in names:
                patches.enter_context(patch.object(owner, name, guarded(getattr(owner, name))))
        yield failed


WRITES: dict[str, Callable[[Campaign], object]] = {
    "roll-over at a mission's end": lambda campaign: campaign.script([marked("new"), *MISSION]),
    "import": lambda campaign: campaign.batch([marked("new")], "The roster <new> is read in."),
    "undo": lambda campaign: campaign.run("undo"),
    "restore": lambda campaign: restore.restore(campaign.folder, "1"),
}


def faults(home: Home, write: str, code: int, *, lasting: bool) -> Counter[str]:
    """Fail each step of one write in turn. What the caller is told must be what happened."""
    original = seasoned(home, f"faults {len(home.names())}", UNDO_DEPTH + format.ENTRIES_PER_FILE - 2)
    original.run(marked("last"))
    campaign, tally = Campaign(original.folder.with_name("trial")), Counter[str]()

    def afresh() -> None:
        shutil.rmtree(campaign.folder, ignore_errors=True)
        shutil.copytree(original.folder, campaign.folder)

    afresh()
    WRITES[write](campaign)
    outcomes = {"refused": original.read().history, "saved": campaign.read().history}
    assert outcomes["refused"] != outcomes["saved"]
    for step in count():
        afresh()
        with failing(step, code, lasting=lasting) as failed:
            try:
                WRITES[write](campaign)
                told = "saved"
            except Refusal:
                told = "refused"
        if not failed:
            break
        assert campaign.read().history == outcomes[told], f"told {told} when {failed[0]} failed, at step {step}"
        campaign.run(marked("next"))
        assert not check.check(campaign.folder).damaged
        assert tags(campaign)[-1] == "next"
        assert not drafts(campaign)
        tally[told] += 1
    return tally


def _crowd_writer(campaign: Campaign, prefix: str, commands: int, pipe: Connection) -> None:
    waits = []
    for number in range(commands):
        start = time.perf_counter()
        campaign.run(marked(f"{prefix}-{number}"))
        waits.append(time.perf_counter() - start)
    pipe.send(waits)


def _crowd_reader(campaign: Campaign, over: Event, pipe: Connection) -> None:
    seen: list[str] = []
    for reads in count(1):
        earlier, seen = seen, tags(campaign)
        assert seen[: len(earlier)] == earlier, "the past has changed"
        if over.wait(0.02):
            pipe.send(reads)
            return


def crowd(home: Home, commands: int, size: int = 8) -> dict[str, float]:
    """So many writers, each with its commands and no pause, and as many readers."""
    campaign, over = seasoned(home, "crowd", UNDO_DEPTH + format.ENTRIES_PER_FILE - size), multiprocessing.Event()
    before = len(tags(campaign))

    def start(target: Callable[..., None], *args: object) -> tuple[multiprocessing.Process, Connection]:
        ours, theirs = multiprocessing.Pipe(duplex=False)
        process = multiprocessing.Process(target=target, args=(campaign, *args, theirs), daemon=True)
        process.start()
        theirs.close()  # so that a process which fails ends the wait for its answer
        return process, ours

    readers = [start(_crowd_reader, over) for _ in range(size)]
    writers = [start(_crowd_writer, f"w{each}", commands) for each in range(size)]
    try:
        waits = [wait for _, pipe in writers for wait in pipe.recv()]
    finally:
        over.set()
    reads = sum(pipe.recv() for _, pipe in readers)
    for process, _ in readers + writers:
        process.join()
    written = tags(campaign)[before:]
    for each in range(size):
        own = [tag for tag in written if tag.startswith(f"w{each}-")]
        assert own == [f"w{each}-{number}" for number in range(commands)], "a command is lost or out of order"
    return {"commands": len(written), "reads": reads, "median wait, s": median(waits), "longest wait, s": max(waits)}


def long_campaign() -> Iterator[str]:
    """Endless play in both games, which leaves finished misfortunes, items and reports behind it."""
    party, ids = ("Vex", "Mira", "Oda", "Dane"), count(1)
    yield "dynasty profit=60"
    for who in party:
        yield from (
            f"character {who} solars=500",
            f"skill {who} Stealth total=45 advances=1",
            f"skill {who} Command total=50",
        )
    for downtime in count(1):
        leader = party[downtime % len(party)]
        yield f'misfortune "Trouble {downtime}" start=1 limit=2 every=5'
        yield f'declare background who={leader} name="Venture {downtime}" days=5 profit=2 achievement=10'
        yield f"roll {(order := next(ids))} d100=20 outcome=01 time=50"
        for _ in range(2):
            for who in party:
                yield from (f"declare income who={who} skill=Stealth", f"roll {next(ids)} d100=23")
            yield from ("advance days=7", "resolve")
        yield f'resolve {order} words="Venture {downtime} came home with its holds full."'
        yield from ("mission start", f'item {leader} "Trophy {downtime}"', "give party solars=+20 why=Spoils")
        yield from (f'note "What the party learnt in the {scene} scene."' for scene in ("first", "second", "last"))
        yield from ("give party solars=+999", "undo", "advance days=3", "mission end")


def all_faults(home: Home) -> Counter[str]:
    tally = Counter[str]()
    for write in WRITES:
        for code in (errno.ENOSPC, errno.EROFS, errno.EIO):
            tally += faults(home, write, code, lasting=False) + faults(home, write, code, lasting=True)
    return tally


TRIALS: dict[str, Callable[[Home], Any]] = {
    "kills": partial(kills, times=1000),
    "upgrades": partial(upgrades, times=100),
    "proposals": partial(proposals, times=40),
    "rolls": partial(rolls, times=40),
    "weeks": partial(weeks, times=20),
    "faults": all_faults,
    "crowd": partial(crowd, commands=100),
}

if __name__ == "__main__":
    for trial in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory() as scratch:
            for measure, figure in TRIALS[trial](Home(Path(scratch))).items():
                print(f"{trial}: {measure}: {round(figure, 2):,}", flush=True)
