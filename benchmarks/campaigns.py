"""The campaigns that are timed. Each ends in the middle of a downtime, with a clock called Corsairs."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from benchmarks.durability import long_campaign
from factorum_saves.history.steps import History
from factorum_saves.store.campaign import Snapshot

PARTY = ("Vex", "Mira", "Oda", "Dane")

# What is on the table when the history ends, so that every pane has rows, odds and dials to draw.
BOTH_GAMES = """\
misfortune "Tithe audit" start=1 limit=6 open=yes
misfortune Corsairs start=3 limit=7
misfortune "Cult below decks" start=1 limit=5 every=45 hidden=yes
skill Oda "Tech (Engineering)" total=50 advances=2
declare craft who=Oda item=Auspex price=900 availability=rare needed=7 waive=yes
declare background who=Dane name="Chart the Pale Shoals" months=8 profit=2 achievement=300
declare income who=Vex skill=Stealth
declare income who=Mira skill=Stealth
declare bank who=Vex amount=500 risk=10
declare worship who=Mira
""".splitlines()

MALEDICTUM = [
    'misfortune "Tithe audit" limit=6 open=yes',
    "misfortune Corsairs limit=7",
    'misfortune "Cult below decks" limit=5 every=45 hidden=yes',
    *(line for line in BOTH_GAMES if not line.startswith(("misfortune", "declare background"))),
]
ROGUE_TRADER = [
    *(line for line in BOTH_GAMES if line.startswith("misfortune")),
    *(f'declare background who={who} name="Survey by {who}" months=8 profit=2 achievement=300' for who in PARTY),
]


def _maledictum() -> Iterator[str]:
    ids = count(1)
    for who in PARTY:
        yield from (f"character {who} solars=500", f"skill {who} Stealth total=45 advances=1")
    for downtime in count(1):
        for who in PARTY:
            yield from (f"declare income who={who} skill=Stealth", f"roll {next(ids)} d100=23")
        yield from ("advance days=7", "resolve", "mission start", f'item Vex "Trophy {downtime}"')
        yield from ("give party solars=+20 why=Spoils", 'note "What the party learnt."', "mission end")


def _rogue_trader() -> Iterator[str]:
    yield "dynasty profit=60"
    for who in PARTY:
        yield from (f"character {who}", f"skill {who} Command total=50")
    for order in count(1):
        yield f'misfortune "Trouble {order}" start=1 limit=2 every=5'
        yield f'declare background who=Vex name="Venture {order}" days=5 profit=2 achievement=10'
        yield from (f"roll {order} d100=20 outcome=01 time=50", "advance days=14")
        yield from (f'resolve {order} words="Venture {order} came home with its holds full."', "mission start")
        yield from (f'note "What the party learnt in scene {scene}."' for scene in range(8))
        yield "mission end"


PLAY = {
    "both": (long_campaign, BOTH_GAMES),
    "maledictum": (_maledictum, MALEDICTUM),
    "rogue-trader": (_rogue_trader, ROGUE_TRADER),
}


def history(lines: int, game: str = "both") -> list[str]:
    """About so many lines of play."""
    past, present = PLAY[game]
    played = []
    for line in past():
        played.append(line)
        if len(played) >= lines - len(present) and line == "mission end":
            break
    return played + present


def repeated(snapshot: Snapshot, times: int) -> History:
    """A campaign with all that grows as it is played so many times over: its log, and the items on its sheets."""
    whole, old_log = snapshot.history, snapshot.closed_log()
    copies = range(1, times)
    for who in whole.state.characters:
        who.items[:0] = [
            replace(each, id=f"{copy}{each.id[1:]}", name=f"{each.name}/{copy}")
            for copy in copies
            for each in who.items
        ]
    earlier = [replace(entry, text=f"{entry.text} ({copy})") for copy in copies for entry in old_log]
    whole.settled[:0] = earlier + old_log
    return whole
