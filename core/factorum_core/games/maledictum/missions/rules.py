"""Granting and spending boons, and what the two ends of a mission do to them and to slots."""

from factorum_core.common import effects, notes, time
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command, Extension, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import boons, money
from factorum_core.games.maledictum.data import Boon, Party
from factorum_core.games.maledictum.sheet.rules import GIFT, HOLDER, SO_MUCH, XP_GIVEN, gifts
from factorum_core.model.categories import CHARACTERS, FACTIONS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Flag, Name, Names, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital, count, listing, same, spelling
from factorum_core.model.wording import Clause, Wording

BOON = Choice("kind", "the kind of boon", among=tuple(boons.BOONS), required=True)
SUBJECT = Name(
    "subject", "its skill, faction, weapon, area or expert", refers_to=lambda _, given: boons.BOONS[given[BOON]].about
)
USES = Number("uses", "how many of it are held", left_out="one more", high=99)
KEEP = Flag("keep", "at its end, keep unspent boons for a mission that follows at once")

SPEND = phases.Move((phases.not_in_a_mission,))
XP = Number("xp", "at its end, XP for each who played")
PAY = Number("pay", "and the pay of each")
MISSED = Names(
    "missed",
    "those of the party who did not play, beside any who are absent",
    category=CHARACTERS,
    offers=lambda state, _: [Offer(who.name) for who in sheets.party(state)],
    default=[],
)
OTHERS = Choice(
    "others", "what those who did not play get all the same", among=("nothing", "xp", "pay", "both"), default="nothing"
)
PLAYERS_REWARDED = Wording(
    "players-reward", "At the debrief, each who played gains {rewards}", recap="Each who played gains {rewards}"
)
SITS_OUT = Wording("sits-out", "{people} did not play{rewards}")
ALL_THE_SAME = Wording("all-the-same", ", but {gain} {rewards} all the same")
REWARDED = Wording(
    "debrief-reward", "At the debrief, each of the party gains {rewards}", recap="Each of the party gains {rewards}"
)
DEBRIEF = Extension(
    time.mission,
    (KEEP, XP, PAY, MISSED, OTHERS),
    lambda _, command: ["its boons kept"] if command[KEEP] else [],
    lambda _, command: command[time.EDGE] == "end",
)


def _subject(command: Command) -> str:
    return SUBJECT.but(category=boons.BOONS[command[BOON]].about).parse(command[SUBJECT])


def _is_alike(state: State, one: Boon, other: Boon) -> bool:
    return one.kind == other.kind and same(boons.subject(state, one), boons.subject(state, other))


@verb(
    "Grant a boon, or set how many are held",
    "boon Vex advantage Stealth uses=2",
    words=(HOLDER, BOON, SUBJECT.but(ask=lambda _, given: boons.takes_subject(given[BOON]))),
    keys=(USES,),
)
def boon(turn: Turn, command: Command) -> None:
    state, kind = turn.state, command[BOON]
    holder, subject = boons.holder_named(state, command[HOLDER]), None
    if (kind == boons.PARTY_BOON) != (holder.who is None):
        raise Refusal(f"{boons.PARTY_BOON} is the party's boon, and every other kind is a character's")
    if boons.takes_subject(kind):
        subject = _subject(command)
        subject = spelling((boons.subject(state, boon) or "" for boon in holder.boons), subject) or subject
        if boons.BOONS[kind].about is FACTIONS:
            effects.encounter(turn, subject)
    wanted = boons.new(state, holder.who, kind, subject)
    others = [boon for boon in holder.boons if boon.spent or not _is_alike(state, boon, wanted)]
    uses = command.get(USES, len(holder.boons) - len(others) + 1)
    granted = [boons.new(state, holder.who, kind, subject) for _ in range(uses)]
    holder.boons[:] = others + granted
    result = f"holds {listing(boons.words(state, granted))}" if uses else f"no longer holds {boons.word(state, wanted)}"
    turn.say(Topic.SHEET, capital(f"{holder.name} {result}"), who=holder.people)


@verb("Spend a single-use boon in a mission", "spend Vex advantage Stealth", words=(HOLDER, BOON, SUBJECT))
def spend(turn: Turn, command: Command) -> None:
    state, kind = turn.state, command[BOON]
    holder = boons.holder_named(state, command[HOLDER])
    SPEND.make(state)
    if not boons.BOONS[kind].single_use:
        raise Refusal(f"a {kind} boon is not spent: it lasts the whole mission")
    subject, left = _subject(command) if SUBJECT in command else None, boons.spendable(holder.boons)
    for unspent in left:
        if unspent.kind == kind and (subject is None or same(boons.subject(state, unspent), subject)):
            unspent.spent = True
            turn.say(Topic.BOON, capital(f"{holder.name} spends {boons.word(state, unspent)}"), who=holder.people)
            return
    which = f"{kind} boon for {subject}" if subject else f"{kind} boon"
    raise Refusal(f"{holder.name} has no {which} among {count(len(left), 'boon')} left to spend")


def did_not_play(state: State, end: Command) -> list[Character]:
    named = (sheets.character(state, name) for name in end[MISSED])
    missed = [sheets.check_present(who).id for who in named if who.status != "absent"]
    return [who for who in state.characters if who.status == "absent" or who.id in missed]


def _give_each(turn: Turn, people: list[Character], xp: int, pay: int) -> list[Clause]:
    for who in people:
        gifts(turn, who, notes.give(GIFT(pay or None), XP_GIVEN(xp or None)))
    return ([SO_MUCH(amount=xp, of="XP")] if xp else []) + ([money.cash(turn.state, pay)] if pay else [])


def _reward(turn: Turn, end: Command, others: list[Character]) -> None:
    xp, pay, share = end.get(XP, 0), end.get(PAY, 0), end[OTHERS]
    if xp or pay or end[MISSED]:
        players = [who for who in sheets.whole_party(turn.state) if who not in others]
        if not players:
            raise Refusal("that leaves nobody who played")
        if rewards := _give_each(turn, players, xp, pay):
            turn.say(Topic.MONEY, (PLAYERS_REWARDED if end[MISSED] else REWARDED)(rewards=rewards), who=players)
    rewards = _give_each(turn, others, xp if share in ("xp", "both") else 0, pay if share in ("pay", "both") else 0)
    if others and (rewards or end[MISSED]):
        given = ALL_THE_SAME(gain="gains" if len(others) == 1 else "each gains", rewards=rewards) if rewards else None
        turn.say(Topic.MONEY, SITS_OUT(people=others, rewards=given), who=others)


class MissionHooks(Hooks):
    def mission_started(self, turn: Turn) -> None:
        state = turn.state
        for holder in boons.holders(state, sheets.party(state)):
            if holder.boons:
                carried = listing(boons.words(state, holder.boons))
                turn.say(Topic.BRIEFING, f"{holder.title} goes in with {carried}", who=holder.people)

    def mission_ended(self, turn: Turn, command: Command) -> None:
        """Hand out XP and pay, and let the boons of those who played lapse."""
        state, others = turn.state, did_not_play(turn.state, command)
        _reward(turn, command, others)
        for holder in boons.holders(state, state.characters):
            left = boons.unspent(holder.boons)
            stay = command[KEEP] or holder.who in others
            holder.boons[:] = left if stay else []
            if left and not stay:
                turn.say(Topic.BOON, f"{holder.title} no longer has {listing(boons.words(state, left), 'or')}")


def spend_obstacle(state: State) -> str | None:
    """Why no boon can be spent now, if none can."""
    is_left = any(boons.spendable(holder.boons) for holder in boons.holders(state, state.characters))
    is_left = is_left or any(boon.once and not boon.used for boon in Party.of(state).patron.boons)
    return SPEND.obstacle(state) or (None if is_left else "nobody has a single-use boon left to spend")


PARTS = (spend, boon, DEBRIEF, MissionHooks())
