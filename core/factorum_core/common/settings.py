"""A campaign's own settings: its games, title, date and house rules."""

from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.rulebook import GAMES, add_game_data, game, kind_of, label, read_games, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Names, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.state import State
from factorum_core.model.text import listing, same


def game_choices(*_: State | Filled) -> list[Offer]:
    """The choices of what to play: each game alone, and then all of them."""
    alone = [Offer(key, game(key).title) for key in GAMES]
    return [*alone, Offer(",".join(GAMES), "Both games" if len(GAMES) == 2 else "Every game")]


TITLE = Name("title", "the campaign's name on screen")
DOWNTIME = Number("downtime", "the number of this downtime", low=1, high=99_999)
DATE = Name("date", "today's Imperial date, as 3.512.815.M41 or 815.M41, or none for day numbers")
CORRECT = Flag("correct", "the old date was a mistake, so redate the past as well")
PLAYED = Names("games", "the games that it plays", offers=lambda *_: game_choices()[:-1])


def _change_games(state: State, names: list[str]) -> None:
    wanted = read_games(names)
    for e in state.endeavours:
        if dropped := sorted(kind_of(e).games(state, e).difference(wanted)):
            raise Refusal(
                f"{game(dropped[0]).title} has endeavour {e.number} ({label(state, e)}) running; "
                "resolve or cancel it first"
            )
    state.games = wanted
    add_game_data(state)


def _change_date(state: State, text: str, *, correct: bool) -> None:
    dating = None if same(text, "none") else dates.read_epoch(state, text)
    if correct:
        state.eras = [dating for _ in state.eras or [dating]]
    elif dating != dates.epoch(state):
        state.eras.append(dating)  # the first ever dates the entries before it too, for theirs is era 0


@verb(
    "Set the campaign's title, Imperial date, downtime number or games",
    'campaign title="The Ashen Ledger" date=3.512.815.M41',
    keys=(TITLE, DATE, CORRECT, DOWNTIME, PLAYED),
)
def campaign(turn: Turn, command: Command) -> None:
    state, changes = turn.state, []
    if command[CORRECT] and DATE not in command:
        raise Refusal("correct goes with date")
    if PLAYED in command:
        _change_games(state, command[PLAYED])
        changes.append(f"it plays {listing(game.title for game in rulebook(state).games)}")
    if assign(state, command, TITLE):
        changes.append(f"its title is {state.title}")
    if assign(state, command, DOWNTIME):
        changes.append(f"this is downtime {state.downtime}")
    if DATE in command:
        _change_date(state, command[DATE], correct=command[CORRECT])
        changes.append(f"today is {dates.date(state)}")
    if changes:
        turn.say(Topic.SHEET, f"For the record, {listing(changes)}")


@verb("Change house rules", "rule downtime_days=14", keys=lambda state: rulebook(state).house_rules)
def rule(turn: Turn, command: Command) -> None:
    book = rulebook(turn.state)
    if not command.values:
        keys = listing(field.key for field in book.house_rules)
        raise Refusal(f"name a rule to set, as in: {book.example(rule)}; there are {keys}")
    turn.state.house.values |= command.values
    for field in book.house_rules:
        if field in command:
            turn.say(Topic.SHEET, f"A house rule sets {book.worded(field.help)}: {field.show(command[field])}")
