"""Random moves of Rogue Trader."""

import json

from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.assets import grades
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.data import SHIP
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice, order_fields
from factorum_core.games.rogue_trader.themes import THEME
from factorum_core.games.rogue_trader.upkeep import rules as upkeep
from factorum_core.games.rogue_trader.ventures import rules as ventures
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
    names = {
        "asset": ["Surveyors", "Armsmen", "Cutter"],
        "component": ["Barracks", "Trophy room", "Smuggler's nook"],
        "holding": ["Svard", "Toll gate", "Salt mines"],
        "venture": ["Grace", "The Cold Trade", "Far Reach", "Salt Road"],
        "objective": ["Find a buyer", "Chart it"],
    }

    def _one_of(self, things):
        return self.rng.choice([each.name for each in things] or [None])

    def _themes(self):
        return self.rng.sample(THEME.among, self.rng.randint(1, 3))

    def declaration(self, kind, values):
        if kind.key == "background":
            rescuable = [each.name for each in order_fields.rescuable(self.state)]
            values["days"] = self.rng.randint(1, 90)
            values["misfortune"] = self.player.maybe(self.rng.choice(rescuable or [None]))
            values["venture"] = self.player.maybe(self._one_of(ventures.running(self.state)))
            values["with"] = self.player.maybe(self._one_of(assets.of_kind(self.state, SHIP)), 0.3)
            if "hirelings" in values:
                values["hirelings"] = self._one_of(order_fields.crews(self.state))

        if kind.key == "voyage":
            values |= {"with": self._one_of(assets.of_kind(self.state, SHIP)), "days": self.rng.randint(1, 2)}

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
        return [line("declare background", **order), self._venture()]

    def _venture(self):
        """The next thing to happen to an Endeavour, or a new one."""
        player, rng, maybe = self.player, self.rng, self.player.maybe
        name = self._one_of(ventures.running(self.state))
        if name is None or rng.random() < 0.1:
            return line(
                "venture",
                name=player.fresh("venture"),
                size=rng.choice(list(ventures.SIZES)),
                points=maybe(300),
                earned=maybe(200, 0.2),
            )
        goal = {"name": player.fresh("objective"), "themes": self._themes()}
        return rng.choice(
            [
                line("objective", venture=name, **goal, state=rng.choice([None, "done", "done", "open", "failed"])),
                line("award", venture=name, points=rng.choice([-50, 100, 700]), **{"from": maybe("dynasty", 0.2)}),
                line("conclude", venture=name, waive=maybe(True, 0.7), abandon=maybe(True, 0.2)),
            ]
        )

    def _holding(self):
        rng, maybe = self.rng, self.player.maybe
        name = rng.choice(self.names["holding"])
        gift = maybe(rng.choice([line.about.name for line in ledger.gifts(self.state)] or [None]), 0.3)
        terms = {"profit": maybe(rng.randint(0, 6), 0.8), "counted": maybe(True, 0.3), "from": gift}
        return line("holding", name=name, place=maybe("Footfall"), **terms)

    def _ship(self):
        player, rng = self.player, self.rng
        ship = self._one_of(assets.of_kind(self.state, SHIP))
        if ship is None or rng.random() < 0.3:
            aboard = {"stores": player.maybe(rng.randint(1, 90)), "port": player.maybe(rng.random() < 0.5, 0.3)}
            return line("asset", name=rng.choice(["Orsolo", "Lantern"]), kind=SHIP, gear=player.maybe(10), **aboard)
        figures = {"points": rng.choice([25, 100]), "themes": self._themes(), "active": player.maybe(False, 0.2)}
        return line("component", ship=ship, name=player.fresh("component"), **figures)

    def _upkeep(self):
        if failing := self._one_of(upkeep.failing(self.state)):
            return line("upkeep", name=failing, choice=self.rng.choice(upkeep.CHOICES))
        return line("upkeep", name=self.player.known("asset"), d100=self.player.die())

    def _fortune(self):
        player, rng = self.player, self.rng
        shape = {"name": player.fresh("misfortune"), "limit": rng.randint(2, 8), "hidden": player.maybe(True, 0.3)}
        return line("fortune", d100=player.die(), d5=rng.randint(1, 5), **shape)

    def sheet(self):
        player = self.player
        graded = player.some((grades.AVAILABILITY, grades.SCALE, acquisition.COMMERCE))
        bought = line("acquire", name=player.fresh("item"), kind="item", who=player.who, **graded, d100=player.die())
        return [bought, self._venture(), self._ship()]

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
            line("give dynasty", profit=rng.randint(-3, 3), why=maybe(self.player.fresh())),
            self._venture(),
            self._holding(),
            self._upkeep(),
            self._fortune(),
            self._ship(),
            line("reminder", text=self.player.fresh(), days=rng.randint(1, 90)),
            line("asset", **asset, kind=maybe("equipment", 0.2)),
            line("acquire", **asset, modifier=maybe(20), d100=self.player.die()),
            line("homebrew", recipe=json.dumps(RECIPE)),
        ]
