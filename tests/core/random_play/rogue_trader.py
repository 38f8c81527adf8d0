"""Random moves of Rogue Trader."""

import json

from factorum_core.games.rogue_trader import order_dice, order_fields
from tests.core.random_play.player import NEEDED_SKILLS, GameMoves, line

RECIPE = {
    "key": "haggle",
    "title": "Haggle",
    "scope": "group",
    "test": {"skill": "Rapport"},
    "success": [{"effect": "achievement", "amount": 10}],
    "failure": [{"effect": "profit", "amount": -1}],
}


class RogueTraderMoves(GameMoves):
    names = {"asset": ["Surveyors", "Armsmen", "Cutter"]}

    def declaration(self, kind, values):
        if kind.key == "background":
            rescuable = [each.name for each in order_fields.rescuable(self.state)]
            values["days"] = self.rng.randint(1, 90)
            values["misfortune"] = self.player.maybe(self.rng.choice(rescuable or [None]))

    def wants_to_declare(self):
        return len(self.state.games) == 1 and len(self.state.endeavours) < 3

    def _assist(self, verb, e):
        player, rng = self.player, self.rng
        who = rng.choice([each.name for each in player.party if each.id not in e.members] or [player.who])
        skill, modifier = rng.choice(NEEDED_SKILLS), player.maybe(10, 0.2)
        return line(f"{verb} {e.number}", who=who, skill=skill, modifier=modifier, d100=player.die())

    def before_the_roll(self, e):
        return [self._assist("assist", e)] if e.kind == "background" else []

    def in_a_mission(self):
        order = {"who": self.player.who, "name": self.player.fresh(), "days": self.rng.randint(1, 90)}
        return [line("declare background", **order)]

    def second_thoughts(self, e):
        if e.kind != "background" or not e.tests:
            return []
        rng, some = self.rng, self.player.some
        terms = {"delay": rng.randint(-30, 30), "profit": 3, "chance": rng.randint(0, 90), "days": 20}
        return [
            self._assist("late-assist", e),
            line(f"adjust {e.number}", **dict(rng.sample(list(terms.items()), 2)), **some(order_dice.SEALED_DICE)),
            line(f"report {e.number}", **some(order_fields.REPORT_FIELDS, 0.6)),
            line(f"hold {e.number}", held=rng.random() < 0.5),
        ]

    def world(self):
        rng, maybe = self.rng, self.player.maybe
        asset = {"name": self.player.fresh("asset"), "quality": rng.choice(list(order_dice.HIRELINGS))}
        return [
            line("dynasty", profit=rng.randint(20, 70), achievement=maybe(100)),
            line("give dynasty", profit=rng.randint(-3, 3)),
            line("asset", **asset, kind=maybe("equipment", 0.2)),
            line("acquire", **asset, modifier=maybe(20), d100=self.player.die()),
            line("homebrew", recipe=json.dumps(RECIPE)),
        ]
