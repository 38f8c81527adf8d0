"""Random moves of Imperium Maledictum."""

import json

from factorum_core.games.maledictum import boons, slots
from factorum_core.games.maledictum.data import Sheet
from tests.core.random_play.player import GameMoves, line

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
        "success": [{"effect": "boon", "boon": "superiority"}],
    },
]


class MaledictumMoves(GameMoves):
    names = {
        "injury": ["Burns", "Broken arm", "Deaf, left ear"],
        "augmetic": ["Bionic eye", "Iron lung"],
        "expert": ["Magos Tull", "Sister Ansa", "Old Hesk"],
    }

    def newcomer(self):
        return {"solars": self.rng.randint(200, 2000)}

    def declaration(self, kind, values):
        player = self.player
        if kind.key == "craft":
            values |= player.some(kind.fields[:-1], 1)
        if kind.key == "withdraw" and player.someone:
            values["amount"] = self.rng.randint(1, max(Sheet.of(player.someone).invested, 1))

    def dice(self, e):
        return 3 if e.kind == "medicae" else None

    def wants_to_declare(self):
        return any(slots.left(self.state, who) for who in self.player.party)

    def in_a_mission(self):
        holders = boons.holders(self.state, self.state.characters)
        held = [(holder.word, boon) for holder in holders for boon in boons.unspent(holder.boons)]
        lines = [line("mission end", keep=self.player.maybe(True, 0.3))]
        if held:
            who, boon = self.rng.choice(held)
            subject = self.player.maybe(boons.subject(self.state, boon))
            lines.append(line("spend", who=who, kind=boon.kind, subject=subject))
        return lines

    def sheet(self):
        player, rng = self.player, self.rng
        who, fresh, maybe, faction = player.who, player.fresh, player.maybe, player.known("faction")
        kind = rng.choice(list(boons.BOONS))
        about = boons.BOONS[kind].about
        subject = player.known(about.key if about else None) if boons.takes_subject(kind) else None
        contact = line("contact", who=who, name=fresh("contact"), faction=faction, influence=rng.randint(-1, 5))
        return [
            line("character", name=who, tech_priest=maybe(True)),
            line("character", name=who, solars=rng.randint(0, 2000), fate=maybe(3), invested=maybe(300)),
            line("injury", who=who, name=fresh("injury"), another=maybe(True, 0.2)),
            line("augmetic", who=who, name=fresh("augmetic")),
            line("influence", who=rng.choice([who, "patron"]), faction=faction, value=rng.randint(-5, 5)),
            *[contact] * 2,
            line("fumbles", who=who, faction=faction, count=rng.randint(0, 2)),
            line("boon", who="party" if kind == "superiority" else who, kind=kind, subject=subject),
            line("slots", who=rng.choice([who, "party"]), extra=rng.randint(-1, 2), always=maybe(True, 0.3)),
            line("give", who=rng.choice([who, "party"]), solars=rng.randint(-100, 600), why=maybe("Stipend")),
        ]

    def world(self):
        rng, fresh, maybe = self.rng, self.player.fresh, self.player.maybe
        return [
            line("expert", name=fresh("expert"), kind=rng.choice(["tech-priest", "medicae"]), total=maybe(55)),
            line("patron", name=rng.choice(["Lord Kael", "Lady Sool"]), slander_attempts=maybe(3, 0.2)),
            line("base", name=fresh(), defences=maybe(rng.randint(0, 3))),
            line("degrade", by=maybe(2)),
            "visit",
            line("project", name=fresh("project"), progress=rng.randint(0, 3), needed=maybe(rng.randint(4, 8), 0.9)),
            line("project", name=fresh("faction"), kind="slander", progress=rng.randint(0, 7)),
            line("homebrew", recipe=json.dumps(rng.choice(RECIPES))),
        ]
