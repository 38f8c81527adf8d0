"""The Patron: their faction and pay, the boons that they grant, and their liabilities."""

from factorum_core.common import effects
from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.sheets import THE_PARTY
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import house_rules, influence
from factorum_core.games.maledictum.data import LIABILITIES, PATRON_BOONS, Liability, Party, PatronBoon
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Link
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.state import Faction, State
from factorum_core.model.text import count, quoted, same
from factorum_core.model.wording import Wording

GRADES = {"poor": 50, "standard": 100, "good": 200, "excellent": 600}

NAME = Name("name", "the Patron's name", required=True)
THEIR_FACTION = FACTION.but(help="the faction that they belong to", required=False, ask=True)
PAY = Choice(
    "pay",
    "the grade of their pay",
    among=tuple(GRADES),
    ask=True,
    offers=lambda state, _: [Offer(grade, f"{mission_pay(state, grade):,} each a mission") for grade in GRADES],
)
ATTEMPTS = Number("slander_attempts", "attempts at slander so far", high=999)
DISCOVERED = Flag("betrayal_discovered", "whether the Patron knows; secret", secret=True)
BOON = Name("name", "what the Patron grants", category=PATRON_BOONS, required=True)
ONCE = Flag("once", "it is used once a mission, and is not passive", ask=True)
USED = Flag("used", "it is ticked off until the mission ends")
LIABILITY = Name("name", "the Patron's liability", category=LIABILITIES, required=True)
SHOWN = Flag("shown", "players know of it")

LEARNS_OF = Wording("learns-of-liability", "learns of the Patron's liability: {liability}")


def mission_pay(state: State, grade: str) -> int:
    return GRADES[grade] * state.house[house_rules.PAY_FACTOR]


@verb("Name the Patron", 'patron "Lord Kael" pay=good', words=(NAME,), keys=(THEIR_FACTION, PAY, ATTEMPTS, DISCOVERED))
def patron(turn: Turn, command: Command) -> None:
    lord = Party.of(turn.state).patron
    if not same(lord.name, command[NAME]):
        lord.name = command[NAME]
        turn.say(Topic.SHEET, f"The party serves {lord.name}")
    if THEIR_FACTION in command:
        faction = effects.encounter(turn, command[THEIR_FACTION])
        lord.faction = Link(faction.name, faction.id)
        turn.say(Topic.SHEET, f"{lord.name} belongs to {faction.name}")
    if assign(lord, command, PAY):
        turn.say(Topic.SHEET, f"The pay of {lord.name} is {lord.pay}")
    if assign(lord, command, ATTEMPTS):
        turn.say(Topic.SHEET, f"The party has made {count(lord.slander_attempts, 'attempt')} at slander")
    if assign(lord, command, DISCOVERED):
        knows = "knows" if lord.betrayal_discovered else "knows nothing"
        turn.say(Topic.SHEET, f"{lord.name} {knows} of the betrayal", secret=True)


@verb(
    "Enter a boon of the Patron's, or tick it off",
    'patron-boon "Safe house" once=yes',
    words=(BOON,),
    keys=(ONCE, USED),
)
def patron_boon(turn: Turn, command: Command) -> None:
    boon = PATRON_BOONS.find(turn.state, command[BOON]) or turn.add(PATRON_BOONS, PatronBoon, command[BOON])
    assign(boon, command, ONCE)
    if command[USED] and (boon.used or not boon.once):
        raise Refusal(f"{boon.name} is {'already used this mission' if boon.used else 'passive, and is never used up'}")
    boon.used = boon.once and command.get(USED, boon.used)
    if command[USED]:
        turn.say(Topic.BOON, f"The party calls on the Patron for {boon.name}")
    else:
        turn.say(Topic.SHEET, f"The Patron grants {boon.name}{', once a mission' if boon.once else ''}")


@verb(
    "Enter a liability of the Patron's, secret until shown",
    'liability "Deep in debt"',
    words=(LIABILITY,),
    keys=(SHOWN,),
)
def liability(turn: Turn, command: Command) -> None:
    liabilities, name = LIABILITIES.held(turn.state), command[LIABILITY]
    flaw = LIABILITIES.find(turn.state, name)
    if flaw is None:
        flaw = turn.add(LIABILITIES, Liability, name)
        turn.say(Topic.SHEET, f"Unknown to the party, the Patron has a liability: {name}", secret=True)
    if not flaw.hidden and command.get(SHOWN) is False:
        raise Refusal(f"players have seen {flaw.name}, so it cannot be hidden again")
    if flaw.hidden and command[SHOWN]:
        liabilities.remove(flaw)
        liabilities.append(flaw)  # so that its place does not tell its age
        flaw.hidden = False
        turn.say(Topic.NOTE, LEARNS_OF(liability=flaw.name), THE_PARTY)  # its id counts the hidden ones


class PatronHooks(Hooks):
    def lapse(self, state: State) -> None:
        for granted in Party.of(state).patron.boons:
            granted.used = False

    def faction_named(self, state: State, faction: Faction) -> None:
        """Tie a faction to any Influence that the Patron had with it before the party met it."""
        ratings = Party.of(state).patron.influence
        if unmet := influence.unmet(ratings, faction.name):
            if any(rating.faction.id == faction.id for rating in ratings):
                raise Refusal(f"{quoted(faction.name)} is already in use as a faction; choose another name")
            unmet.faction = Link(faction.name, faction.id)

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Faction):
            lord = Party.of(state).patron
            lord.influence = [rating for rating in lord.influence if rating.faction.id != thing.id]
            lord.faction = None if lord.faction and lord.faction.id == thing.id else lord.faction

    def redact(self, seen: State, true: State) -> None:
        shown = (liability.name for liability in Party.of(true).patron.liabilities if not liability.hidden)
        # A true id is made from the count of those before it, hidden ones included.
        Party.of(seen).patron.liabilities = [Liability(name, name, hidden=False) for name in shown]


PARTS = (patron, patron_boon, liability, PATRON_BOONS, LIABILITIES, PatronHooks())
