"""Sheet commands for what the party shares: its Patron, base, experts, projects, money and house rules."""

from factorum_core import effects, house, sheets
from factorum_core.endeavours import craft, expert, whispers
from factorum_core.engine.commands import Command, Verb, assign, with_details
from factorum_core.engine.turn import Turn
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NUMBER, WHO, AnyField, Flag, Name, Number, Offer, Ref, Text
from factorum_core.model.log import Topic
from factorum_core.model.state import Base, Filled, Project, State
from factorum_core.model.text import capital, count, listing, same, signed, spelling, unknown


def _purses(state: State, _: Filled) -> list[Offer]:
    characters = (Offer(each.name, house.money(state, each.solars)) for each in state.characters)
    return [*characters, Offer(sheets.PARTY, "each member"), Offer(sheets.DYNASTY, "Profit Factor and achievement")]


def _project_kinds(state: State, _: Filled) -> list[Offer]:
    homebrew = (each.key for each in state.recipes if each.test and each.test.needed)
    return [Offer(kind) for kind in (craft.KEY, *whispers.AIM.among, *homebrew)]


FACTION = Name("name", "the faction", ref=Ref.FACTION, required=True)
TOTAL = Number("total", "their skill total", high=999, default=40, ask=lambda _, given: given[expert.KIND] == "medicae")
PATRON = Name("name", "the Patron's name", required=True)
ATTEMPTS = Number("slander_attempts", "attempts at slander so far", high=999)
DISCOVERED = Flag("betrayal_discovered", "whether the Patron knows; secret", secret=True)
BASE = Name("name", "the base's name", required=True)
DEFENCES = Number("defences", "its defences", high=sheets.MAX_DEFENCES, default=0, ask=True)
BY = Number("by", "how far the defences fall", low=1, high=99, default=1, ask=True)
PROJECT = Name("name", "the item, or the faction whispered among", ref=Ref.PROJECT, required=True)
PROJECT_KIND = Name(
    "kind", "craft, praise, slander or a homebrew endeavour", default=craft.KEY, ask=True, offers=_project_kinds
)
PROGRESS = Number("progress", "SL so far", high=999, default=0, ask=True)
PURSE = WHO.but(help="the character, party or dynasty", offers=_purses)
SOLARS = Number("solars", "money given, or taken if negative", low=-MAX_NUMBER, required=True)
PROFIT = Number("profit", "Profit Factor given, or taken if negative", low=-9_999, high=9_999, ask=True)
ACHIEVEMENT = Number("achievement", "achievement points given, or taken if negative", low=-MAX_NUMBER)
WHY = Text("why", "the reason, for the log", ask=True)
NOTE = Text("text", "what to record", required=True)
SECRET = Flag("secret", "only the GM sees it")
TITLE = Name("title", "the campaign's name on screen")
DOWNTIME = Number("downtime", "the number of this downtime", low=1, high=99_999)
DATE = Name("date", "today's Imperial date, as 3.512.815.M41, or none for day numbers")


def faction(turn: Turn, command: Command) -> None:
    if not spelling(turn.state.factions, command[FACTION]):
        turn.say(Topic.SHEET, f"The party has encountered {effects.encounter(turn.state, command[FACTION])}")


def know_expert(turn: Turn, command: Command) -> None:
    found = expert.learn_of(turn.state, command)
    assign(found, command, TOTAL)
    told = [*([found.kind] if found.kind != "other" else []), *found.skills, f"skill {found.total}"]
    turn.say(Topic.SHEET, with_details(f"The party can call on {found.name}", told))


def patron(turn: Turn, command: Command) -> None:
    lord = turn.state.patron
    if not same(lord.name, command[PATRON]):
        lord.name = command[PATRON]
        turn.say(Topic.SHEET, f"The party serves {lord.name}")
    if assign(lord, command, ATTEMPTS):
        turn.say(Topic.SHEET, f"The party has made {count(lord.slander_attempts, 'attempt')} at slander")
    if assign(lord, command, DISCOVERED):
        turn.say(
            Topic.SHEET,
            f"{lord.name} {'knows' if lord.betrayal_discovered else 'knows nothing'} of the betrayal",
            secret=True,
        )


def base(turn: Turn, command: Command) -> None:
    state = turn.state
    if state.base is None or not same(state.base.name, command[BASE]):
        state.base = state.base or Base(command[BASE])
        state.base.name = command[BASE]
        turn.say(Topic.SHEET, f"The party makes its base at {state.base.name}")
    if DEFENCES in command:
        turn.say(Topic.SHEET, capital(effects.defences(state, command[DEFENCES] - state.base.defences)))


def _the_base(state: State) -> Base:
    if state.base is None:
        raise Refusal("the party has no base; enter one with: base NAME")
    return state.base


def degrade(turn: Turn, command: Command) -> None:
    home = _the_base(turn.state)
    home.defences = max(home.defences - command[BY], 0)
    turn.say(
        Topic.SHEET, f"Unknown to the party, the defences of {home.name} fall to {signed(home.defences)}", secret=True
    )


def visit(turn: Turn, command: Command) -> None:
    _the_base(turn.state)
    turn.say(Topic.NOTE, f"The party comes home to find that {effects.defences(turn.state, 0)}")


def project(turn: Turn, command: Command) -> None:
    state, kinds = turn.state, [offer.value for offer in _project_kinds(turn.state, command)]
    kind = spelling(kinds, command[PROJECT_KIND])
    if kind is None:
        raise Refusal(unknown("kind", command[PROJECT_KIND], kinds))
    whispered = kind in whispers.AIM.among
    name = effects.encounter(state, command[PROJECT]) if whispered else command[PROJECT]
    found = sheets.project(state, kind, name)
    if found is None:
        state.projects.append(found := Project(name, kind, whispers.NEEDED if whispered else command[craft.NEEDED]))
    assign(found, command, PROGRESS, craft.NEEDED, house.AVAILABILITY)
    if found.progress >= found.needed:
        raise Refusal(f"progress must stay below the {found.needed} SL needed; an endeavour finishes a project")
    if found.progress:
        found.payer, found.materials = None, 0
    elif whispered:
        state.projects.remove(found)
    turn.say(Topic.SHEET, f"The work on {found.name} ({kind}) stands at {found.progress} of {found.needed} SL")


def _gifts(_: State, command: Filled) -> tuple[AnyField, ...]:
    return (PROFIT, ACHIEVEMENT, WHY) if same(command[PURSE], sheets.DYNASTY) else (SOLARS, WHY)


def give(turn: Turn, command: Command) -> None:
    state, why = turn.state, f": {command[WHY]}" if WHY in command else ""
    if same(command[PURSE], sheets.DYNASTY):
        told = [effects.profit(turn, command[PROFIT])] if PROFIT in command else []
        told += [effects.achievement(state, command[ACHIEVEMENT])] if ACHIEVEMENT in command else []
        if not told:
            raise Refusal("give the dynasty profit=±N or achievement=±N")
        turn.say(Topic.MONEY, capital(listing(told)) + why)
        return
    everyone = same(command[PURSE], sheets.PARTY)
    people = sheets.whole_party(state) if everyone else [sheets.character(state, command[PURSE])]
    moved = [effects.money(turn, who, command[SOLARS]) for who in people]
    subject = "Each of the party" if everyone else people[0].name
    turn.say(Topic.MONEY, f"{subject} {moved[0]}{why}", who=[who.name for who in people])


def note(turn: Turn, command: Command) -> None:
    turn.say(Topic.NOTE, command[NOTE], secret=command[SECRET])
    turn.entries[-1].text = command[NOTE]  # the GM's own words, not even a full stop added


def rule(turn: Turn, command: Command) -> None:
    if not command.values:
        raise Refusal(f"name a rule to set, as rule slots=3; there are {listing(each.key for each in house.RULES)}")
    turn.state.house.values |= command.values
    for each in house.RULES:
        if each in command:
            turn.say(Topic.SHEET, f"The table settles {each.help}: {each.show(command[each])}")


def campaign(turn: Turn, command: Command) -> None:
    state = turn.state
    told = [f"its title is {state.title}"] if assign(state, command, TITLE) else []
    told += [f"this is downtime {state.downtime}"] if assign(state, command, DOWNTIME) else []
    if DATE in command:
        state.epoch = None if same(command[DATE], "none") else dates.read_epoch(command[DATE], state.day)
        told.append(f"today is {dates.date(state)}")
    if told:
        turn.say(Topic.SHEET, f"The chronicle is headed anew: {listing(told)}")


VERBS = (
    Verb("faction", "Note a faction as encountered", faction, "faction Ecclesiarchy", (FACTION,)),
    Verb(
        "expert",
        "Enter an expert known to the party",
        know_expert,
        'expert "Sister Ansa" kind=medicae total=50',
        (expert.NAME,),
        (expert.KIND, expert.SKILLS, TOTAL),
    ),
    Verb("patron", "Name the Patron", patron, 'patron "Lord Kael"', (PATRON,), (ATTEMPTS, DISCOVERED)),
    Verb("base", "Name the party's base", base, 'base "The Den" defences=2', (BASE,), (DEFENCES,)),
    Verb("degrade", "Lower the base's defences in secret", degrade, "degrade by=1", keys=(BY,)),
    Verb("visit", "Bring the party to its base, to see the defences as they are", visit, "visit"),
    Verb(
        "project",
        "Enter or correct an extended test in progress",
        project,
        "project Auspex progress=3 needed=5 availability=rare",
        (PROJECT,),
        (
            PROJECT_KIND,
            PROGRESS,
            craft.NEEDED.but(help="SL needed", ask=lambda _, given: given[PROJECT_KIND] not in whispers.AIM.among),
            craft.AVAILABILITY.but(ask=lambda _, given: given[PROJECT_KIND] == craft.KEY),
        ),
    ),
    Verb(
        "give",
        "Give or take money, or the dynasty's Profit Factor",
        give,
        "give party solars=+100 why=Stipend",
        (PURSE,),
        (SOLARS.but(required=False), PROFIT, ACHIEVEMENT, WHY),
        _gifts,
    ),
    Verb("note", "Write in the log", note, 'note "The Magos lied" secret=yes', (NOTE,), (SECRET,)),
    Verb("rule", "Change house rules", rule, "rule slots=3 currency=askels", keys=house.RULES),
    Verb(
        "campaign",
        "Set the campaign's title, downtime number or Imperial date",
        campaign,
        'campaign title="The Korvath Dynasty" date=3.512.815.M41',
        keys=(TITLE, DATE, DOWNTIME),
    ),
)
