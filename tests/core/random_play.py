"""Plausible random play: `random_lines` gives the next command line for a campaign as it stands.

Most lines are accepted, and every open die is typed. Undo, redo and amend are left to the caller.
"""

import json
import random

from factorum_core import boons, house, orders, sheets
from factorum_core.endeavours import kind_of, kinds
from factorum_core.engine import offers, phases
from factorum_core.language.syntax import line
from factorum_core.model.fields import Choice, Flag, Names, Number, Ref
from factorum_core.model.state import Phase, Stage, State
from factorum_core.verbs.editing import ON_A_SHEET

NEEDED_SKILLS = ["Command", "Rapport", "Lore", "Tech", "Stealth"]
NAMES = {
    Ref.CHARACTER: ["Vex", "Mira", "Oda", "Dane O'Neil", "Æsa [the] Bold"],
    Ref.SKILL: [*NEEDED_SKILLS, "Persuasion", "Rapport (Charm)", "Stealth (Hide)", "Tech (Engineering)"],
    Ref.ITEM: ["Lasgun", "Auspex", "Knife, rusty"],
    Ref.INJURY: ["Burns", "Broken arm", "Deaf, left ear"],
    Ref.AUGMETIC: ["Bionic eye", "Iron lung"],
    Ref.CONTACT: ["Hale", "Ives", "Juno", "Captain Rhee"],
    Ref.FACTION: ["Administratum", "Ecclesiarchy", "House Orn"],
    Ref.EXPERT: ["Magos Tull", "Sister Ansa", "Old Hesk"],
    Ref.PROJECT: ["Auspex", "Servo-skull"],
    Ref.ASSET: ["Surveyors", "Armsmen", "Cutter"],
    Ref.DEBT: ["Back pay", "A relic for the Magos"],
    Ref.MISFORTUNE: ["Tithe audit", "Pirates", "Cult", "Blight", "Mutiny", "Feud"],
    Ref.TEMPLATE: ["Survey"],
    Ref.HOMEBREW: ["carouse"],
    None: ["Survey", "Lower docks", "The Den", "Trade run"],
}
RECIPES = [
    {
        "key": "carouse",
        "title": "Carouse",
        "fields": {"faction": "faction", "stake": "number"},
        "cost": "{stake}",
        "test": {"skill": "Rapport", "difficulty": "routine"},
        "success": [{"effect": "influence", "name": "{faction}"}, {"effect": "money", "amount": 20, "per_sl": True}],
        "failure": [{"effect": "money", "amount": -50}],
        "critical": [{"effect": "boon", "boon": "fate"}],
        "fumble": [{"effect": "injury", "name": "Burns"}],
    },
    {
        "key": "research",
        "title": "Research",
        "scope": "group",
        "fields": {"topic": "text"},
        "test": {"skill": "Lore", "needed": 4},
        "success": [{"effect": "boon", "boon": "superiority"}, {"effect": "achievement", "amount": 10}],
    },
]
LARGEST = {"days": 90, "months": 4, "needed": 6, "missions": 2, "ago": 40, "assists": 3, "profit": 4, "amount": 200}


class _Player:
    def __init__(self, rng: random.Random, state: State) -> None:
        self.rng, self.state = rng, state
        self.someone = rng.choice(sheets.party(state) or state.characters or [None])
        self.who = self.someone.name if self.someone else "Nobody"

    def maybe(self, value, chance=0.5):
        return value if self.rng.random() < chance else None

    def die(self):
        """Doubles and the ends of the scale come up more often than on a fair die."""
        return self.maybe(self.rng.choice([1, 5, 11, 33, 66, 88, 96, 100]), 0.2) or self.rng.randint(1, 100)

    def fresh(self, ref=None):
        name = self.rng.choice(NAMES[ref])
        return self.maybe(name.upper(), 0.05) or name

    def known(self, ref):
        names = [offer.value for offer in offers.known(self.state, ref, self.someone)] if ref else []
        return self.rng.choice(names) if names and self.rng.random() < 0.9 else self.fresh(ref)

    def value(self, field):
        if isinstance(field, Flag):
            return self.rng.random() < 0.5
        if isinstance(field, Choice):
            return self.rng.choice(field.among)
        if isinstance(field, Number):
            largest = LARGEST.get(field.key, 20 if field.low < 0 else 100)
            return self.rng.randint(max(field.low, -largest), min(field.high, largest))
        if isinstance(field, Names):
            return list(dict.fromkeys(self.known(field.ref) for _ in range(self.rng.randint(1, 3))))
        return self.known(field.ref)

    def some(self, fields, chance=0.3):
        return {field.key: self.value(field) for field in fields if field.required or self.rng.random() < chance}

    def declare(self):
        rng, state = self.rng, self.state
        background = state.phase is Phase.MISSION or rng.random() < 0.15
        kind = rng.choice([each for each in kinds(state) if (each.scope == "background") == background])
        values = self.some(kind.fields, 0.25)
        if kind.key == "craft":
            values |= self.some(kind.fields[:-1], 1)
        if kind.key == "withdraw" and self.someone:
            values["amount"] = rng.randint(1, max(self.someone.invested, 1))
        if background:
            values["days"] = rng.randint(1, 90)
            rescuable = [offer.value for offer in offers.rescuable(state, None)]
            values["misfortune"] = self.maybe(rng.choice(rescuable or [None]))
        for pair in kind.rivals:
            if all(field.key in values for field in pair):
                del values[rng.choice(pair).key]
        others = [each.name for each in sheets.party(state) if each.name != self.who]
        few = rng.sample(others, min(len(others), rng.randint(1, 2)))
        templates = [each.name for each in state.templates if each.kind == kind.key]
        return line(
            "declare",
            endeavour=kind.key,
            who=None if kind.scope == "group" else self.who,
            **values,
            helpers=self.maybe(few, 0.2 * kind.takes_helpers),
            without=self.maybe(few, 0.15 * (kind.scope == "group")),
            waive=self.maybe(True, 0.45),
            keep=self.maybe(True, 0.1),
            template=self.maybe(rng.choice(templates or [None]), 0.3),
        )

    def roll(self, e):
        fields = [field for field in kind_of(e).roll_fields if field.key not in ("d100", "who")]
        values = self.some(fields, 0.15)
        values |= {key: self.rng.randint(-2, 2) for key in ("advantage", "sl") if key in values}
        if e.tests and kind_of(e).scope == "group" and self.rng.random() < 0.5:
            return line("roll", id=e.id, who=self.rng.choice(e.members), d100=[self.die()], **values)
        dice = 3 if e.kind == "medicae" else len(e.members)
        return line("roll", id=e.id, d100=[self.die() for _ in range(dice)], **values)

    def assist(self, verb, e):
        others = [each.name for each in sheets.party(self.state) if each.name != e.who]
        who, skill = self.rng.choice(others or [self.who]), self.rng.choice(NEEDED_SKILLS)
        return line(verb, id=e.id, who=who, skill=skill, modifier=self.maybe(10, 0.2), d100=self.die())

    def resolve(self, e):
        return line("resolve", id=e.id, **self.some(kind_of(e).resolve_fields))

    def advance(self):
        days = self.maybe(self.rng.randint(1, 70), 1 if self.state.phase is Phase.MISSION else 0.5)
        return line("advance", days=days, stop=self.maybe(True, 0.2))

    def onward(self):
        """The move that the state machine is waiting for."""
        rng, state = self.rng, self.state
        due = [e for e in state.endeavours if e.stage is Stage.DUE]
        if waiting := phases.waiting_rolls(state):
            e = rng.choice(waiting)
            if e.order and rng.random() < 0.4:
                return self.assist("assist", e)
            return self.maybe(f"cancel {e.id}", 0.1) or self.roll(e)
        if due and rng.random() < 0.85:
            return self.maybe("resolve", 0.3 * bool(phases.short(state, Stage.DUE))) or self.resolve(rng.choice(due))
        if state.phase is Phase.MISSION:
            ending = line("mission", edge="end", keep=self.maybe(True, 0.1))
            return rng.choice([ending, ending, self.spend(), self.advance(), self.declare()])
        if rng.random() < (0.75 if any(sheets.slots_left(state, who) for who in sheets.party(state)) else 0.2):
            return self.declare()
        return self.advance() if phases.short(state, Stage.UNDERWAY) or rng.random() < 0.3 else "mission start"

    def spend(self):
        holders = [(who.name, who.boons) for who in self.state.characters] + [("party", self.state.boons)]
        held = [(name, boon.kind, boon.subject) for name, each in holders for boon in sheets.unspent(each)]
        who, kind, subject = self.rng.choice(held or [("party", "superiority", None)])
        return line("spend", who=who, kind=kind, subject=self.maybe(subject))

    def second_thoughts(self):
        """Something done to an endeavour that is already in hand."""
        if not self.state.endeavours:
            return self.onward()
        rng, e = self.rng, self.rng.choice(self.state.endeavours)
        if not (e.order and e.tests):
            return self.roll(e) if e.rolls and rng.random() < 0.7 else f"cancel {e.id}"
        terms = {"delay": rng.randint(-30, 30), "profit": 3, "chance": rng.randint(0, 100), "days": 20}
        return rng.choice(
            [
                self.roll(e),
                f"cancel {e.id}",
                self.assist("late-assist", e),
                line("adjust", id=e.id, **dict(rng.sample(list(terms.items()), 2)), **self.some(orders.SEALED_DICE)),
                line("report", id=e.id, **self.some(kind_of(e).resolve_fields, 0.6)),
                line("hold", id=e.id, held=rng.random() < 0.5),
            ]
        )

    def misfortune(self):
        rng, name = self.rng, self.fresh(Ref.MISFORTUNE)
        found = next((each for each in self.state.misfortunes if each.name.casefold() == name.casefold()), None)
        every, shown = self.maybe(rng.choice([0, 7, 10, 45]), 0.4), self.maybe(True, 0.2)
        if found is None:
            start, hidden = rng.randint(1, 5), self.maybe(True, 0.3)
            limit = start + rng.randint(1, 6)
            return line("misfortune", name=name, limit=limit, start=start, every=every, hidden=hidden, open=shown)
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
        ref = self.rng.choice(list(Ref))
        target = {"what": ref.value, "name": self.known(ref), "who": self.who if ref in ON_A_SHEET else None}
        if ref is Ref.SKILL or self.rng.random() < 0.6:
            return line("rename", **target, to=f"{self.fresh(ref)} {self.rng.choice('IVX')}")
        return line("remove", **target)

    def sheet(self):
        rng, who, fresh, maybe = self.rng, self.who, self.fresh, self.maybe
        kind, faction = rng.choice(list(boons.BOONS)), self.known(Ref.FACTION)
        subject = self.known(boons.BOONS[kind].about) if boons.takes_subject(kind) else None
        status = rng.choice(["present"] * 4 + ["absent", "dead"])
        skill, total = fresh(Ref.SKILL), rng.randint(20, 75)
        contact = {"name": fresh(Ref.CONTACT), "faction": faction, "influence": rng.randint(-1, 5)}
        choices = [
            ("character", {"name": fresh(Ref.CHARACTER), "status": status, "tech_priest": maybe(True)}),
            ("character", {"name": who, "solars": rng.randint(0, 2000), "fate": maybe(3), "invested": maybe(300)}),
            ("skill", {"who": who, "skill": skill, "total": total, "advances": rng.randint(0, 2)}),
            ("item", {"who": who, "name": fresh(Ref.ITEM), "flaws": maybe(["Bulky"]), "another": maybe(True, 0.2)}),
            ("injury", {"who": who, "name": fresh(Ref.INJURY), "another": maybe(True, 0.2)}),
            ("augmetic", {"who": who, "name": fresh(Ref.AUGMETIC)}),
            ("influence", {"who": rng.choice([who, "patron"]), "faction": faction, "value": rng.randint(-5, 5)}),
            *[("contact", {"who": who, **contact})] * 3,
            ("fumbles", {"who": who, "faction": faction, "count": rng.randint(0, 2)}),
            ("boon", {"who": "party" if kind == "superiority" else who, "kind": kind, "subject": subject}),
            ("slots", {"who": rng.choice([who, "party"]), "extra": rng.randint(-1, 2), "always": maybe(True, 0.3)}),
            ("give", {"who": rng.choice([who, "party"]), "solars": rng.randint(-100, 600), "why": maybe("Stipend")}),
        ]
        verb, values = rng.choice(choices)
        return line(verb, **values)

    def world(self):
        rng, fresh, maybe, rule = self.rng, self.fresh, self.maybe, self.rng.choice(house.RULES)
        asset = {"name": fresh(Ref.ASSET), "quality": rng.choice(list(orders.HIRELINGS))}
        work = {"progress": rng.randint(0, 3), "needed": maybe(rng.randint(4, 8), 0.9)}
        choices = [
            ("faction", {"name": fresh(Ref.FACTION)}),
            ("expert", {"name": fresh(Ref.EXPERT), "kind": rng.choice(["tech-priest", "medicae"]), "total": maybe(55)}),
            ("patron", {"name": rng.choice(["Lord Kael", "Lady Sool"]), "slander_attempts": maybe(3, 0.2)}),
            ("base", {"name": fresh(), "defences": maybe(rng.randint(0, 3))}),
            ("degrade", {"by": maybe(2)}),
            ("visit", {}),
            ("project", {"name": fresh(Ref.PROJECT), **work}),
            ("project", {"name": fresh(Ref.FACTION), "kind": "slander", "progress": rng.randint(0, 7)}),
            ("note", {"text": "The Magos lied; x=1", "secret": maybe(True)}),
            ("rule", {rule.key: rng.randint(1, 4) if rule is house.SLOTS else self.value(rule)}),
            ("campaign", {"title": maybe(fresh()), "date": rng.choice(["3.512.815.M41", "0.998.000.M41", "none"])}),
            ("homebrew", {"recipe": json.dumps(rng.choice(RECIPES))}),
            ("dynasty", {"profit": rng.randint(20, 70), "achievement": maybe(100)}),
            ("give", {"who": "dynasty", "profit": rng.randint(-3, 3)}),
            ("asset", {**asset, "kind": maybe("equipment", 0.2)}),
            ("acquire", {**asset, "modifier": maybe(20), "d100": self.die()}),
            ("debt", {"name": fresh(Ref.DEBT)}),
        ]
        verb, values = rng.choice(choices)
        return line(verb, **values)

    def groundwork(self):
        """What a table needs before anything can be rolled, if any of it is lacking."""
        rng, state = self.rng, self.state
        if len(sheets.party(state)) < 2 or (len(state.characters) < 3 and rng.random() < 0.5):
            return line("character", name=self.fresh(Ref.CHARACTER), status="present", solars=rng.randint(200, 2000))
        for who in state.characters:
            for skill in NEEDED_SKILLS:
                if not any(each.name.casefold() == skill.casefold() for each in who.skills):
                    return line("skill", who=who.name, skill=skill, total=rng.randint(25, 70), advances=1)
        return None


def random_lines(rng: random.Random, state: State) -> str:
    player = _Player(rng, state)
    moves = [player.onward, player.sheet, player.world, player.second_thoughts, player.misfortune, player.correction]
    return player.groundwork() or rng.choices(moves, [60, 12, 12, 7, 5, 4])[0]()
