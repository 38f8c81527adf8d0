"""Anglers: between voyages, each angler fishes to fill a creel."""

from factorum_core.engine import sheets
from factorum_core.engine.game import Game, Stored
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.model.checks import Check, Part
from factorum_core.model.records import GameData, Public
from factorum_core.model.state import Character
from factorum_core.model.wording import Wording
from factorum_core.views.game_views import GameViews
from factorum_core.views.types import Standing

KEY = "anglers"

LANDS = Wording("lands-fish", "lands {fish} fish")


class Creel(GameData):
    key = KEY
    fish: Public[int] = 0


class Cast(Check):
    def roll(self, die):
        """The higher the better, up to the target."""
        bites = die // 10 if die <= self.target else 0
        return self.judged(KEY, die, success=die <= self.target, levels=bites, margin=f"{bites} bites")


class AnglingRules(EndeavourRules):
    game = KEY
    levels = "bites"

    def check(self, who, skill, difficulty, adjustments, helpers=0):
        return Cast(who=who.name, who_id=who.id, skill_id=skill.id, parts=[Part(skill.name, skill.total), *difficulty])


class Fishing(Kind):
    key = "fish"
    title = "Go Fishing"
    rule = "Test Patience. Each bite is a fish."
    rules = AnglingRules()
    roll_fields = rules.test_fields

    def doing(self, state, e):
        return "fish"

    def test(self, state, e, who):
        return "Patience", []

    def resolve(self, turn, e, command):
        who, caught = sheets.actor(turn.state, e), e.tests[0].levels
        Creel.of(who).fish += caught
        self.tell(turn, e, LANDS(fish=caught))


class AnglingViews(GameViews):
    def standing(self, state, who):
        return Standing(amount=Creel.of(who).fish, unit="fish")

    def character_json(self, state, who):
        return {"fish": Creel.of(who).fish}


GAME = Game(
    key=KEY,
    title="Anglers",
    summary="rods and creels",
    mission="voyage",
    rules=Fishing.rules,
    own_parts=(Fishing(), Stored(Character, Creel), AnglingViews()),
)
