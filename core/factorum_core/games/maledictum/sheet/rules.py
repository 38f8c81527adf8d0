"""Commands for this game's part of a character's sheet, and what it adds to the common ones."""

from collections.abc import Iterable

from factorum_core.common import characters, effects, notes
from factorum_core.common.characters import ANOTHER
from factorum_core.common.wording import GAINS, LOSES, deeds
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, Extension, assign, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import influence as ratings
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum import slots as slot_counts
from factorum_core.games.maledictum.data import AUGMETICS, INJURIES, PATRON, Augmetic, Injury, Party, Sheet
from factorum_core.games.maledictum.influence import MAX_INFLUENCE
from factorum_core.model.categories import CONTACTS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NUMBER, AnyField, Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import Character, Faction, State
from factorum_core.model.text import count, find, same, spelling
from factorum_core.model.wording import DOES, Clause, Wording


def _influential(state: State, _: Filled) -> list[Offer]:
    return [*(Offer(character.name) for character in state.characters), Offer(PATRON, "secret")]


def _characters_and_party(state: State, _: Filled) -> list[Offer]:
    return [*(Offer(character.name) for character in state.characters), Offer(sheets.PARTY)]


SOLARS = Number("solars", "the money in the purse", ask=True, default=0, label=money.currency)
INVESTED = Number("invested", "money that lies invested")
FATE = Number("fate", "the Fate total", high=99, default=0, label="Fate")
TECH_PRIEST = Flag("tech_priest", "whether they can craft", label="tech-priest")
XP = Number("xp", "unspent XP", label="XP")
CORRUPTION = Number("corruption", "their Corruption", high=999, label="Corruption")
XP_GIVEN = Number("xp", "XP given, or taken if negative", low=-MAX_NUMBER, label="XP")
CORRUPTION_GIVEN = Number(
    "corruption", "Corruption gained, or lost if negative", low=-999, high=999, label="Corruption"
)
GIFT = Number(
    "solars",
    "money given, or taken if negative",
    label=money.currency,
    low=-MAX_NUMBER,
    ask=lambda _, given: XP_GIVEN not in given and CORRUPTION_GIVEN not in given,
    insist=True,
)
SPLIT = Flag("split", "share one sum among the party, in place of giving it to each")
INJURY = Name("name", "the injury", category=INJURIES, required=True)
AUGMETIC = Name("name", "the augmetic", category=AUGMETICS, required=True)
INFLUENCE = Number(
    "influence", "their own Influence", low=-MAX_INFLUENCE, high=MAX_INFLUENCE, default=0, ask=True, label="Influence"
)
VALUE = INFLUENCE.but(key="value", help="the lasting Influence", required=True, default=None)
INFLUENTIAL = WHO.but(help="the character, or patron", offers=_influential)
FUMBLES = Number("count", "fumbles so far at Garner Reputation", high=99, required=True)
HOLDER = WHO.but(help="the character, or party", offers=_characters_and_party)
EXTRA = Number("extra", "slots more than the house rule, or fewer if negative", low=-20, high=20, required=True)
ALWAYS = Flag("always", "in every downtime, not only this one")

SO_MUCH = Wording("so-much", "{amount} {of}")
GIVEN = Wording("given", "{deeds}{reason}")
EACH_GIVEN = Wording("each-given", "Each of the party {deeds}{reason}")
SHARES = Wording("shares", "shares {whole}{shares:details}{reason}")
SHARES_BILL = Wording("shares-bill", "shares a bill of {whole}{shares:details}{reason}")
SUFFERS = Wording("suffers", "suffers {injury}", joins=True)


def _people(state: State, name: str) -> list[Character]:
    return sheets.whole_party(state) if same(name, sheets.PARTY) else [sheets.character(state, name)]


def _character(turn: Turn, command: Command) -> list[str]:
    who = sheets.character(turn.state, command[characters.NAME])
    sheet = Sheet.of(who)
    if SOLARS in command:
        money.move(turn, who, command[SOLARS] - sheet.solars)
    assign(sheet, command, INVESTED, FATE, TECH_PRIEST, XP, CORRUPTION)
    wordings: dict[AnyField, str] = {
        SOLARS: money.amount(turn.state, sheet.solars),
        INVESTED: f"{sheet.invested:,} invested",
        FATE: f"Fate {sheet.fate}",
        XP: f"{sheet.xp:,} XP",
        CORRUPTION: f"Corruption {sheet.corruption}",
        TECH_PRIEST: "a tech-priest" if sheet.tech_priest else "no tech-priest",
    }
    return [wording for field, wording in wordings.items() if field in command]


def _contact(turn: Turn, command: Command) -> list[str]:
    contact = CONTACTS.named(turn.state, command[characters.CONTACT], sheets.owner(turn.state, command))
    contact.regard = command.get(INFLUENCE, contact.regard)
    return []


def _has_a_purse(state: State, command: Command) -> bool:
    return not any(spelling(game.reserved_names, command[WHO]) for game in rulebook(state).games)


def _move(who: Character, field: Number, amount: int, noun: str) -> Clause:
    sheet = Sheet.of(who)
    before = getattr(sheet, field.key)
    if before + amount < 0:
        raise Refusal(f"{who.name} has {before:,} {noun} and cannot lose {-amount:,}")
    setattr(sheet, field.key, before + amount)
    return (LOSES if amount < 0 else GAINS)(what=SO_MUCH(amount=abs(amount), of=noun))


def gifts(turn: Turn, who: Character, command: Filled) -> list[Clause]:
    given = [money.move(turn, who, command[GIFT])] if GIFT in command else []
    nouns = {XP_GIVEN: "XP", CORRUPTION_GIVEN: "Corruption"}
    return given + [_move(who, field, command[field], noun) for field, noun in nouns.items() if field in command]


def _split(turn: Turn, people: list[Character], command: Command) -> None:
    """Share a sum among the party. The odd coins, paid or received, go one each in party order."""
    whole = command[GIFT]
    share, odd = divmod(abs(whole), len(people))
    shares = [share + (at < odd) for at in range(len(people))]
    for who, part in zip(people, shares, strict=True):
        money.move(turn, who, -part if whole < 0 else part)
    parts = [DOES(doer=who, deed=share) for who, share in zip(people, shares, strict=True)]
    wording, cash = SHARES_BILL if whole < 0 else SHARES, money.cash(turn.state, abs(whole))
    turn.say(Topic.MONEY, wording(whole=cash, shares=parts, reason=notes.reason(command)), sheets.THE_PARTY, who=people)


def _give(turn: Turn, command: Command) -> list[str]:
    everyone = same(command[WHO], sheets.PARTY)
    people = sheets.whole_party(turn.state) if everyone else [characters.holder(turn.state, command[WHO])]
    if not any(field in command for field in (GIFT, XP_GIVEN, CORRUPTION_GIVEN)):
        raise Refusal("give solars=±N, xp=±N or corruption=±N")
    if people[0] is turn.state.stash and (XP_GIVEN in command or CORRUPTION_GIVEN in command):
        raise Refusal("the stash holds only money and items")
    if command[SPLIT]:
        if not everyone or GIFT not in command:
            raise Refusal("split shares money among the party, as in: give party solars=+100 split=yes")
        _split(turn, people, command)
        command = command.but(GIFT(None))
    given, *_ = [gifts(turn, who, command) for who in people]
    if given:
        what = (EACH_GIVEN if everyone else GIVEN)(deeds=deeds(given), reason=notes.reason(command))
        turn.say(Topic.MONEY, what, None if everyone else people[0], who=people)
    return []


EXTENSIONS = (
    Extension(
        characters.character,
        (SOLARS, FATE, TECH_PRIEST, INVESTED, XP, CORRUPTION),
        _character,
        example="character Vex solars=500 fate=3",
    ),
    Extension(
        characters.contact,
        (INFLUENCE,),
        _contact,
        example='contact Vex "Scribe Hale" faction=Administratum influence=1',
        last=True,
    ),
    Extension(
        notes.give,
        (GIFT, SPLIT, XP_GIVEN, CORRUPTION_GIVEN),
        _give,
        _has_a_purse,
        example="give party solars=+100 why=Stipend",
        subject="money, XP or Corruption",
    ),
)


def injure(turn: Turn, who: Character, name: str) -> Clause:
    return SUFFERS(injury=turn.add(INJURIES, Injury, name, who))


@verb("Enter an injury", 'injury Vex "Broken arm"', words=(WHO, INJURY), keys=(ANOTHER,))
def injury(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    namesake = find(Sheet.of(who).injuries, command[INJURY])
    if namesake is None or command[ANOTHER]:
        turn.say(Topic.NOTE, injure(turn, who, namesake.name if namesake else command[INJURY]), who)


@verb("Enter an augmetic already fitted", 'augmetic Vex "Bionic eye"', words=(WHO, AUGMETIC), keys=(ANOTHER,))
def augmetic(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    namesake = find(Sheet.of(who).augmetics, command[AUGMETIC])
    if namesake is None or command[ANOTHER]:
        fitted = turn.add(AUGMETICS, Augmetic, namesake.name if namesake else command[AUGMETIC], who)
        turn.say(Topic.SHEET, f"{who.name} is fitted with {fitted.name}", who=[who])


@verb(
    "Set lasting Influence with a faction; the Patron's is secret",
    "influence Vex Administratum value=+1",
    words=(INFLUENTIAL, FACTION),
    keys=(VALUE,),
)
def influence(turn: Turn, command: Command) -> None:
    state, faction = turn.state, command[FACTION]
    if same(command[WHO], PATRON):
        change = command[VALUE] - ratings.value(state, Party.of(state).patron.influence, faction)
        turn.say(Topic.SHEET, ratings.move_patrons(state, faction, change), secret=True)
        return
    who = sheets.character(state, command[WHO])
    change = command[VALUE] - ratings.value(state, Sheet.of(who).influence, faction)
    turn.say(Topic.SHEET, ratings.move(turn, who, faction, change), who)


@verb(
    "Set how often a character has fumbled with a faction",
    "fumbles Vex Administratum count=1",
    words=(WHO, FACTION),
    keys=(FUMBLES,),
)
def fumbles(turn: Turn, command: Command) -> None:
    who, faction = sheets.character(turn.state, command[WHO]), effects.encounter(turn, command[FACTION])
    ratings.rating(turn.state, Sheet.of(who).fumbles, faction.name).value = command[FUMBLES]
    turn.say(Topic.SHEET, f"{faction.name} remembers {count(command[FUMBLES], 'blunder')} by {who.name}", who=[who])


@verb(
    "Give a character or the party more or fewer slots",
    "slots party extra=+1",
    words=(HOLDER,),
    keys=(EXTRA, ALWAYS),
)
def slots(turn: Turn, command: Command) -> None:
    for who in _people(turn.state, command[HOLDER]):
        if command[ALWAYS]:
            Sheet.of(who).slots_always = command[EXTRA]
        else:
            Sheet.of(who).slots_now = command[EXTRA]
        endeavours = count(slot_counts.in_all(turn.state, who), "endeavour")
        when = "from now on" if command[ALWAYS] else "this downtime"
        turn.say(Topic.SHEET, f"{who.name} has time for {endeavours} {when}", who=[who])


class SheetHooks(Hooks):
    def removing(self, state: State, thing: object) -> None:
        if not isinstance(thing, Faction):
            return
        for sheet in map(Sheet.of, state.characters):
            sheet.influence = [rating for rating in sheet.influence if rating.faction.id != thing.id]
            sheet.fumbles = [rating for rating in sheet.fumbles if rating.faction.id != thing.id]
            sheet.boons = [boon for boon in sheet.boons if not (boon.subject and boon.subject.id == thing.id)]

    def recipients(self, state: State) -> Iterable[Offer]:
        yield from (Offer(who.name, money.amount(state, Sheet.of(who).solars)) for who in state.characters)
        yield Offer(sheets.PARTY, "each member")
        yield Offer(sheets.THE_STASH, money.amount(state, money.stashed(state)))


PARTS = (injury, augmetic, influence, fumbles, slots, *EXTENSIONS, INJURIES, AUGMETICS, money.PURSE, SheetHooks())
