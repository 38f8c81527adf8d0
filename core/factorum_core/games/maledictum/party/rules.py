"""Commands for what the party shares: its base and its experts."""

from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.sheets import THE_PARTY
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum.base import MAX_DEFENCES, move_defences
from factorum_core.games.maledictum.data import EXPERTS, Base, Party
from factorum_core.games.maledictum.endeavours import expert as seeking
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Name, Number
from factorum_core.model.log import Topic
from factorum_core.model.state import State
from factorum_core.model.text import capital, same, signed
from factorum_core.model.wording import Wording

TOTAL = Number(
    "total", "their skill total", high=999, default=40, ask=lambda _, given: given[seeking.KIND] == "medicae"
)
BASE_NAME = Name("name", "the base's name", required=True)
DEFENCES = Number("defences", "its defences", high=MAX_DEFENCES, default=0, ask=True)
BY = Number("by", "how far the defences fall", low=1, high=99, default=1, ask=True)

COMES_HOME = Wording("comes-home", "comes home to find that {defences}")


@verb(
    "Enter an expert known to the party",
    'expert "Sister Ansa" kind=medicae total=50',
    words=(seeking.NAME,),
    keys=(seeking.KIND, seeking.SKILLS, TOTAL),
)
def expert(turn: Turn, command: Command) -> None:
    found = seeking.learn_of(turn, command)
    assign(found, command, TOTAL)
    details = [*([found.kind] if found.kind != "other" else []), *found.skills, f"skill {found.total}"]
    turn.say(Topic.SHEET, with_details(f"The party can call on {found.name}", details))


@verb("Name the party's base", 'base "The Den" defences=2', words=(BASE_NAME,), keys=(DEFENCES,))
def base(turn: Turn, command: Command) -> None:
    party, name = Party.of(turn.state), command[BASE_NAME]
    if party.base is None or not same(party.base.name, name):
        party.base = party.base or Base(name)
        party.base.name = name
        turn.say(Topic.SHEET, f"The party makes its base at {name}")
    if DEFENCES in command:
        party.base.defences = command[DEFENCES]
        turn.say(Topic.SHEET, capital(str(move_defences(turn.state, 0))))


def _the_base(state: State) -> Base:
    home = Party.of(state).base
    if home is None:
        raise Refusal("the party has no base; enter one with: base NAME")
    return home


@verb("Lower the base's defences in secret", "degrade by=1", keys=(BY,))
def degrade(turn: Turn, command: Command) -> None:
    home = _the_base(turn.state)
    home.defences = max(home.defences - command[BY], 0)
    text = f"Unknown to the party, the defences of {home.name} fall to {signed(home.defences)}"
    turn.say(Topic.SHEET, text, secret=True)


@verb("Bring the party to its base, to see the defences as they are", "visit", reveals=True)
def visit(turn: Turn, command: Command) -> None:
    _the_base(turn.state)
    turn.say(Topic.NOTE, COMES_HOME(defences=move_defences(turn.state, 0)), THE_PARTY)


class BaseHooks(Hooks):
    def redact(self, seen: State, true: State) -> None:
        if home := Party.of(seen).base:
            home.defences = home.believed


PARTS = (base, expert, degrade, visit, EXPERTS, BaseHooks())
