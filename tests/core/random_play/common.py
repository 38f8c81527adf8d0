"""Random moves that any campaign can make."""

import json

from factorum_core.common import debts
from factorum_core.common.roll import final_wanted
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import kind_of, kinds, rulebook
from factorum_core.model.state import Phase, Stage
from tests.core.random_play.player import NEEDED_SKILLS, line

RECIPE = {
    "key": "study",
    "title": "Study",
    "fields": {"topic": "text"},
    "test": {"skill": "Lore", "needed": 3},
    "success": [{"effect": "item", "name": "Notes on {topic}"}],
    "failure": [{"effect": "debt", "name": "A tutor's fee"}],
}


class CommonMoves:
    def __init__(self, player):
        self.player, self.rng, self.state, self.games = player, player.rng, player.state, player.games

    def declare(self):
        player, rng, state, maybe = self.player, self.rng, self.state, self.player.maybe
        anytime = [each for each in kinds(state) if each.in_missions]
        long = state.phase is Phase.MISSION or rng.random() < 0.15
        kind = rng.choice(anytime if long and anytime else kinds(state))
        values = player.some(kind.fields, 0.25)
        for game in self.games:
            game.declaration(kind, values)
        for pair in kind.rivals:
            if all(field.key in values for field in pair):
                del values[rng.choice(pair).key]
        others = [each.name for each in player.party if each.name != player.who]
        few = rng.sample(others, min(len(others), rng.randint(1, 2)))
        templates = [each.name for each in state.templates if each.kind == kind.key]
        return line(
            f"declare {kind.key}",
            who=None if kind.scope == "group" else player.who,
            **values,
            helpers=maybe(few, 0.2) if kind.takes_helpers else None,
            without=maybe(few, 0.15) if kind.scope == "group" else None,
            waive=maybe(True, 0.45),
            keep=maybe(True, 0.1),
            template=maybe(rng.choice(templates or [None]), 0.3),
        )

    def roll(self, e):
        player, rng = self.player, self.rng
        values = player.some([field for field in kind_of(e).roll_fields if field.key not in ("d100", "who")], 0.15)
        values |= {key: rng.randint(-2, 2) for key in ("advantage", "sl") if key in values}
        if e.tests and kind_of(e).scope == "group" and rng.random() < 0.5:
            who = rng.choice(sheets.members(self.state, e)).name
            return line(f"roll {e.number}", who=who, d100=player.die(), **values)
        if kind_of(e).final_fields and rng.random() < 0.7:  # or few would reach their final test
            return line(f"roll {e.number}", d100=1, modifier=30)
        dice = next(filter(None, (game.dice(e) for game in self.games)), len(e.members))
        return line(f"roll {e.number}", d100=[player.die() for _ in range(dice)], **values)

    def advance(self):
        days = self.player.maybe(self.rng.randint(1, 70), 1 if self.state.phase is Phase.MISSION else 0.5)
        return line("advance", days=days, stop=self.player.maybe(True, 0.2))

    def onward(self):
        """The move that the state machine is waiting for."""
        rng, state, maybe = self.rng, self.state, self.player.maybe
        due = [e for e in state.endeavours if e.stage is Stage.DUE]
        for e in state.endeavours:
            if (wanted := final_wanted(state, e)) and rng.random() < 0.7:
                return line(f"final {e.number}", **{wanted.key: self.player.value(wanted)})
        if waiting := phases.waiting_rolls(state):
            e = rng.choice(waiting)
            first = [each for game in self.games for each in game.before_the_roll(e)]
            return maybe(rng.choice(first or [None]), 0.4) or maybe(f"cancel {e.number}", 0.1) or self.roll(e)
        if due and rng.random() < 0.85:
            if phases.short(state, Stage.DUE) and rng.random() < 0.3:
                return "resolve"
            e = rng.choice(due)
            return line(f"resolve {e.number}", **self.player.some(kind_of(e).resolve_fields))
        if state.phase is Phase.MISSION:
            theirs = [each for game in self.games for each in game.in_a_mission()]
            return rng.choice(["mission end", "mission end story=Fled", self.advance(), *theirs])
        if rng.random() < (0.75 if any(game.wants_to_declare() for game in self.games) else 0.2):
            return self.declare()
        return self.advance() if phases.short(state, Stage.UNDERWAY) or rng.random() < 0.3 else "mission start"

    def second_thoughts(self):
        """Something done to an endeavour that is already in hand."""
        if not self.state.endeavours:
            return self.onward()
        e = self.rng.choice(self.state.endeavours)
        theirs = [each for game in self.games for each in game.second_thoughts(e)]
        rolls = [self.roll(e), self.roll(e)] if e.rolls else []
        return self.rng.choice([f"cancel {e.number}", *rolls, *theirs])

    def misfortune(self):
        rng, maybe, name = self.rng, self.player.maybe, self.player.fresh("misfortune")
        found = next((each for each in self.state.misfortunes if each.name.casefold() == name.casefold()), None)
        every, shown = maybe(rng.choice([0, 7, 10, 45]), 0.4), maybe(True, 0.2)
        if found is None:
            start, hidden = rng.randint(1, 5), maybe(True, 0.3)
            limit = start + rng.randint(1, 6)
            return line(
                "misfortune",
                name=name,
                limit=limit,
                start=start,
                every=every,
                hidden=hidden,
                open=shown,
                rival=maybe(self.player.fresh("faction"), 0.25),
            )
        edits = [
            {"loss": rng.randint(0, found.limit or 9)},
            {"limit": found.loss + rng.randint(0, 4)},
            {"every": every},
            {"state": "ended"},
        ]
        if rng.random() < 0.4:
            return line("misfortune", name=name, hidden=False, open=shown)
        spirals = found.state == "spiralling" and rng.random() < 0.8
        return line("misfortune" if spirals else "overrule", name=name, **rng.choice(edits))

    def correction(self):
        player, (key, category) = self.player, self.rng.choice(list(rulebook(self.state).categories.items()))
        target = {"what": key, "name": player.known(key), "who": player.who if category.owned else None}
        if key == "skill" or self.rng.random() < 0.6:
            return line("rename", **target, to=f"{player.fresh(key)} {self.rng.choice('IVX')}")
        return line("remove", **target)

    def sheet(self):
        rng, who, fresh, maybe = self.rng, self.player.who, self.player.fresh, self.player.maybe
        return rng.choice(
            [
                line(
                    "character",
                    name=fresh("character"),
                    status=rng.choice([*["present"] * 4, "absent", "dead", "retired"]),
                ),
                line("skill", who=who, skill=fresh("skill"), total=rng.randint(20, 75), advances=rng.randint(0, 2)),
                line("item", who=who, name=fresh("item"), flaws=maybe(["Bulky"]), another=maybe(True, 0.2)),
                line("contact", who=who, name=fresh("contact"), faction=self.player.known("faction")),
                *(each for game in self.games for each in game.sheet()),
            ]
        )

    def world(self):
        rng, fresh, maybe = self.rng, self.player.fresh, self.player.maybe
        owed = {unit.field.key: maybe(rng.randint(1, 3)) for unit in debts.units(self.state)}
        rule = rng.choice(rulebook(self.state).house_rules)
        return rng.choice(
            [
                line("faction", name=fresh("faction")),
                line("note", text="The Magos lied; x=1", secret=maybe(True)),
                line("rule", **{rule.key: rng.randint(1, 4) if rule.key == "slots" else self.player.value(rule)}),
                line("campaign", title=maybe(fresh()), date=rng.choice(["3.512.815.M41", "0.998.000.M41", "none"])),
                line("homebrew", recipe=json.dumps(RECIPE)),
                rng.choice([line("week done", who=self.player.who), "week close"])
                if self.state.week.is_open
                else "week open",
                line("debt", name=fresh("debt")),
                line("debt", name=fresh("debt"), creditor="Hale", days=rng.randint(1, 60), **owed),
                line("debt", name=fresh("debt"), paid=True, who=maybe(self.player.known("character"), 0.8)),
                line("reminder", text=fresh(), days=rng.randint(1, 60), every=rng.choice([None, 7, 30])),
                *(each for game in self.games for each in game.world()),
            ]
        )

    def groundwork(self):
        """What a table needs before anything can be rolled, if any of it is lacking."""
        rng, state = self.rng, self.state
        if len(self.player.party) < 2 or (len(state.characters) < 3 and rng.random() < 0.5):
            theirs = {key: value for game in self.games for key, value in game.newcomer().items()}
            return line("character", name=self.player.fresh("character"), status="present", **theirs)
        for who in state.characters:
            for skill in NEEDED_SKILLS:
                if not any(each.name.casefold() == skill.casefold() for each in who.skills):
                    return line("skill", who=who.name, skill=skill, total=rng.randint(25, 70), advances=1)
        return None
