"""The list of games, and the rules of one campaign: the common ones joined with those of the games that it plays."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

from factorum_core.engine.commands import Command, Extension, Verb
from factorum_core.engine.game import Account, ClockRules, Common, Game, HomebrewEffect, Layer, ProjectKind, Stored
from factorum_core.engine.kinds import Kind
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import Category
from factorum_core.model.errors import Refusal, UnknownWord
from factorum_core.model.fields import Fields
from factorum_core.model.state import Character, Endeavour, Project, State, Template
from factorum_core.model.text import capital, find, spelling, unknown

# The module that holds each game's record, which is imported when a campaign first needs it. Where a campaign plays
# several, the first leads: its words and dice serve for whatever they share.
GAMES = {
    "maledictum": "factorum_core.games.maledictum.game",
    "rogue-trader": "factorum_core.games.rogue_trader.game",
}
T = TypeVar("T")
COMMON = "factorum_core.common.ruleset"


def game(key: str) -> Game:
    return cast("Game", import_module(GAMES[key]).GAME)


def read_games(names: Iterable[str]) -> list[str]:
    """The keys of these games, in their usual order."""
    chosen = set()
    for name in names:
        key = spelling(GAMES, "-".join(name.replace("_", " ").split()))
        if key is None:
            raise Refusal(unknown("game", name, GAMES))
        chosen.add(key)
    if not chosen:
        raise Refusal(f"a campaign must play a game: {', '.join(GAMES)}")
    return [key for key in GAMES if key in chosen]


class Rulebook:
    def __init__(self, keys: tuple[str, ...]) -> None:
        self.common = cast("Common", import_module(COMMON).RULES)
        self.games = tuple(map(game, keys))
        self.lead = self.games[0]
        self._parts: dict[tuple[type, Layer], list[Any]] = {}
        self.clocks = next(iter(self.parts(ClockRules)), ClockRules())
        self.house_rules: Fields = (
            *self.common.house_rules,
            *(rule for game in self.games for rule in game.house_rules),
        )
        self.categories = {category.key: category for category in (*self.common.categories, *self.parts(Category))}
        self.effects = {effect.key: effect for effect in (*self.common.effects, *self.parts(HomebrewEffect))}
        self.accounts = self.parts(Account)
        self.project_kinds = {kind.key: kind for kind in self.parts(ProjectKind)}
        self.kinds = {kind.key: kind for kind in (*self.parts(Kind), self.common.freeform(self.lead.rules))}
        self.verb_groups = {**self.common.verbs, **{game.title: tuple(game.parts(Verb)) for game in self.games}}
        self.verbs = {verb.name: verb for verbs in self.verb_groups.values() for verb in verbs}
        self._aliases = {played.mission: "mission" for played in self.games}
        mission = self.lead.mission
        self._terms = {
            "mission": mission,
            "Mission": capital(mission),
            "a mission": f"{'an' if mission[0] in 'aeiou' else 'a'} {mission}",
            "levels": self.lead.rules.levels,
            "full": self.clocks.full,
        }

    def parts(self, part_type: type[T], layer: Layer = "rules") -> list[T]:
        """The parts of one type that the campaign's games bring."""
        if (part_type, layer) not in self._parts:
            self._parts[part_type, layer] = [part for game in self.games for part in game.parts(part_type, layer)]
        return self._parts[part_type, layer]

    def worded(self, text: str) -> str:
        """The program's own text, never a user's, with each term in braces put in the leading game's word."""
        return text.format_map(self._terms)

    def name_of(self, verb: Verb) -> str:
        return self._terms.get(verb.name, verb.name)

    def verb(self, name: str) -> Verb:
        key = self._aliases.get(name.casefold(), name.casefold())
        if key not in self.verbs:
            raise UnknownWord(name, unknown("verb", name, map(self.name_of, self.verbs.values())))
        return self.verbs[key]

    def extensions(self, verb: Verb) -> list[Extension]:
        return [extension for extension in self.parts(Extension) if extension.verb is verb]

    def summary(self, verb: Verb) -> str:
        subjects = ", or ".join(extension.subject for extension in self.extensions(verb) if extension.subject)
        return self.worded(f"{verb.summary} {subjects}".rstrip())

    def example(self, verb: Verb) -> str:
        example = next((extension.example for extension in self.extensions(verb) if extension.example), verb.example)
        return self.name_of(verb) + example.removeprefix(verb.name)

    def keys(self, verb: Verb) -> Fields:
        """Every key that a verb can take in this campaign."""
        own = verb.keys if isinstance(verb.keys, tuple) else verb.keys(State([game.key for game in self.games]))
        return _extended(own, self.extensions(verb))


def _extended(own: Fields, extensions: list[Extension]) -> Fields:
    before = (key for extension in extensions if not extension.last for key in extension.keys)
    after = (key for extension in extensions if extension.last for key in extension.keys)
    return (*before, *own, *after)


@cache
def rulebook_of(*games: str) -> Rulebook:
    return Rulebook(games)


def rulebook(state: State) -> Rulebook:
    return rulebook_of(*state.games)


def full_rulebook() -> Rulebook:
    """The rulebook of every game together, for help that is asked of no campaign."""
    return rulebook_of(*GAMES)


def worded(state: State, text: str) -> str:
    return rulebook(state).worded(text)


def kept_games(state: State) -> list[Game]:
    """The games that are played, and those that were dropped and have their data kept."""
    return [game(key) for key in GAMES if key in state.games or key in state.data]


def kept_parts(state: State, part_type: type[T]) -> list[T]:
    """The parts of one type that the kept games bring."""
    return rulebook_of(*(game.key for game in kept_games(state))).parts(part_type)


def add_game_data(state: State) -> None:
    """Give the state and every character the data that each kept game expects of them."""
    for stored in kept_parts(state, Stored):
        for holder in [state] if stored.holder is State else state.owners if stored.holder is Character else []:
            if stored.record.key not in holder.data:
                stored.record().put_on(holder)


def new_state(games: Iterable[str] | None = None, title: str = "", seed: str = "") -> State:
    """An empty campaign, of every game unless some are named."""
    state = State(read_games(GAMES if games is None else games), title, seed)
    add_game_data(state)
    return state


def fields_of(state: State, command: Command) -> Fields:
    """A command's words, and the keys that apply to it as far as it has been filled in."""
    book, verb = rulebook(state), command.verb
    if not all(word in command for word in verb.words if word.required):
        return verb.words + book.keys(verb)
    if verb.keys_for:
        own = verb.keys_for(state, command)
    else:
        own = verb.keys if isinstance(verb.keys, tuple) else verb.keys(state)
    return verb.words + _extended(
        own, [extension for extension in book.extensions(verb) if extension.applies(state, command)]
    )


def extend(turn: Turn, command: Command) -> list[str]:
    """Run what the campaign's games add to a command. Returns their words for its log entry."""
    extensions = rulebook(turn.state).extensions(command.verb)
    return [
        words
        for extension in extensions
        if extension.applies(turn.state, command)
        for words in extension.run(turn, command)
    ]


def kinds(state: State) -> list[Kind]:
    """What can be declared in this campaign."""
    book = rulebook(state)
    return [
        *(kind for kind in book.kinds.values() if not find(state.definitions, kind.key)),
        *(book.common.homebrew(book.lead.rules, definition) for definition in state.definitions),
    ]


def kind_named(state: State, key: str) -> Kind:
    book = rulebook(state)
    if definition := find(state.definitions, key):
        return book.common.homebrew(book.lead.rules, definition)
    if key.casefold() not in book.kinds:
        raise UnknownWord(key, unknown("endeavour", key, (kind.key for kind in kinds(state))))
    return book.kinds[key.casefold()]


def kind_of(e: Endeavour) -> Kind:
    book = rulebook_of(e.game)
    return book.common.homebrew(book.lead.rules, e.definition) if e.definition else book.kinds[e.kind]


def label(state: State, e: Endeavour) -> str:
    return kind_of(e).label(state, e)


def not_played(state: State, what: str, other: Game) -> Refusal:
    """The refusal of something that belongs to a game which the campaign does not play."""
    games = ",".join(read_games([*state.games, other.key]))
    return Refusal(
        f"{what} belongs to {other.title}, which this campaign does not play; turn it on with: campaign games={games}"
    )


def other_games(state: State) -> list[Game]:
    return [game(key) for key in GAMES if key not in state.games]


def active_projects(state: State) -> list[Project]:
    """The campaign's projects, without those that a dropped game has left."""
    dropped = (played for played in kept_games(state) if played.key not in state.games)
    dormant = [kind.key for played in dropped for kind in played.parts(ProjectKind)]
    return [project for project in state.projects if project.kind not in dormant]


def active_templates(state: State) -> list[Template]:
    keys = [kind.key for kind in kinds(state)]
    return [template for template in state.templates if template.kind in keys]
