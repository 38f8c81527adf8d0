"""What a game and its features add to the views. Each method tells only what the state that it is handed holds."""

from typing import Any

from factorum_core.engine.game import Game
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.engine.sheets import PARTY
from factorum_core.model.checks import Test
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Endeavour, Misfortune, State
from factorum_core.views.types import (
    Checklist,
    Clock,
    Cursor,
    EndeavourRow,
    Facts,
    Figure,
    GroupRow,
    Section,
    Standing,
    facts,
)

Json = dict[str, Any]


def json_of(record: object, names: str) -> Json:
    """The named attributes of a record, as JSON."""
    return {name: getattr(record, name) for name in names.split()}


class FeatureViews:
    """What a feature adds to the screens and the JSON. Each method adds nothing by default."""

    def figures(self, state: State) -> list[Figure]:
        """The numbers for the top of every screen."""
        return []

    def sheet(self, state: State, who: Character, so_far: Facts) -> Facts:
        return so_far

    def clocks(self, state: State) -> list[tuple[Clock, Cursor]]:
        """Work that is drawn beside the misfortunes."""
        return []

    def undertakings(self, state: State) -> list[tuple[EndeavourRow, Cursor]]:
        """The feature's own things that are listed above the endeavours."""
        return []

    def details(self, state: State, own: Id) -> Section | None:
        """The details of one of the feature's own undertakings."""
        return None

    def explanation(self, state: State, group: str) -> list[Section]:
        """More on a group's row of the roster, for players too."""
        return []

    def preparation(self, state: State) -> list[Section]:
        """What the GM can use, for the page on the next evening."""
        return []

    def holding(self, state: State, misfortune: Misfortune) -> Endeavour | None:
        """The endeavour that has stopped a misfortune's clock."""
        return None

    def coming_briefing(self, state: State) -> list[str]:
        """What the log would say if the mission began now, for the chronicle."""
        return []

    def checklist(self, state: State) -> Checklist | None:
        """What the display ticks off during a mission."""
        return None

    def secrets(self, state: State) -> Facts:
        """The secrets for the GM's peek behind the veil."""
        return ()

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        return {}

    def endeavour_json(self, e: Endeavour, *, secrets: bool) -> Json:
        return {}

    def character_json(self, state: State, who: Character) -> Json:
        return {}


class GameViews(FeatureViews):
    """The views that a game has only one of."""

    def standing(self, state: State, who: Character) -> Standing:
        """A character at a glance. Only the leading game is asked."""
        return Standing()

    def group(self, state: State, shared: Facts | None) -> GroupRow | None:
        """The game's row in the roster. The leading game is handed the facts that all games share, to show there."""
        return None if shared is None else GroupRow(PARTY, "The party", shared)

    def carried(self, state: State) -> Facts:
        """What the characters take into the next mission, for the page on the next evening."""
        return ()

    def standings(self, state: State, running: list[Endeavour]) -> Facts:
        """How things stand, for the end of a recap. `running` holds this game's endeavours."""
        return facts(("Under way", [f"{label(state, e)} ({kind_of(e).doer(state, e).name})" for e in running]))

    def test_json(self, test: Test) -> Json:
        return {"levels": test.levels}


def feature_views(state: State) -> list[FeatureViews]:
    return rulebook(state).parts(FeatureViews, "views")


def game_views(game: Game) -> GameViews:
    return game.parts(GameViews, "views")[0]
