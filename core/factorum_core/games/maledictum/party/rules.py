"""What the party shares: its experts, and its base, whose defences can fall without their knowing."""

from collections.abc import Iterable

from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.sheets import THE_PARTY
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum.data import EXPERTS, Base, Party
from factorum_core.games.maledictum.endeavours import expert as seeking
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Name, Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import capital, same, signed
from factorum_core.model.wording import Clause, Wording

MAX_DEFENCES = 3

DEFENCES_STAND = Wording("defences", "the defences of {base}{fallen} stand at {defences:signed}")
HAD_FALLEN = Wording("had-fallen", " had fallen to {defences:signed}, and now")


def is_degraded(state: State) -> bool:
    base = Party.of(state).base
    return base is not None and base.defences != base.believed


def move_defences(state: State, amount: int) -> Clause:
    """Change the base's defences. The work brings the party to it, so they learn its true state."""
    party = Party.of(state)
    base = party.base = party.base or Base("Base")
    fallen = HAD_FALLEN(defences=base.defences) if amount and is_degraded(state) else None
    base.believed = base.defences = max(0, min(MAX_DEFENCES, base.defences + amount))
    return DEFENCES_STAND(base=base.name, fallen=fallen, defences=base.defences)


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
    known = seeking.learn_of(turn, command)
    assign(known, command, TOTAL)
    details = [*([known.kind] if known.kind != "other" else []), *known.skills, f"skill {known.total}"]
    turn.say(Topic.SHEET, with_details(f"The party can call on {known.name}", details))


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


FORTIFIES = Wording(
    "fortifies",
    "bars the doors and sights the guns: {defences}",
    recap="fortifies its base ({defences})",
    brief="{defences}",
)


class Bolster(SlotKind):
    key = "bolster"
    title = "Bolster Defences"
    rule = (
        f"The party fortifies its base. No roll: defences rise by 1, to at most {MAX_DEFENCES}, "
        "and count as Superiority when the base is raided."
    )
    scope = "group"

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        base = Party.of(state).base
        if base is None:
            yield "a base"
        elif base.believed + sum(other.kind == self.key for other in state.endeavours) >= MAX_DEFENCES:
            yield f"defences below {MAX_DEFENCES}, counting work in hand"

    def doing(self, state: State, e: Endeavour) -> str:
        base = Party.of(state).base
        return f"fortify {base.name if base else 'a new base'}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        self.tell(turn, e, FORTIFIES(defences=move_defences(turn.state, 1)))


class BaseHooks(Hooks):
    def redact(self, seen: State, true: State) -> None:
        if home := Party.of(seen).base:
            home.defences = home.believed


PARTS = (base, expert, degrade, visit, Bolster(), EXPERTS, BaseHooks())
