"""Random moves of Imperium Maledictum."""

import json

from factorum_core.games.maledictum import boons, characteristics, slots
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.games.maledictum.market import rules as market
from factorum_core.games.maledictum.patron import rules as patron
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

EVENT_TABLE = {
    "title": "Lean times",
    "events": [
        {"low": 1, "high": 50, "name": "Curfew", "slots": -1, "party": True},
        {"low": 51, "high": 100, "name": "Windfall", "effects": [{"effect": "money", "amount": 30}]},
    ],
}


class MaledictumMoves(GameMoves):
    names = {
        "injury": ["Burns", "Broken arm", "Deaf, left ear"],
        "augmetic": ["Bionic eye", "Iron lung"],
        "expert": ["Magos Tull", "Sister Ansa", "Old Hesk"],
        "talent": ["Lucky", "Smite"],
        "event": ["Riots", "Feast day"],
        "patron-boon": ["Safe house", "Writ of passage"],
        "liability": ["Deep in debt", "A rival"],
    }

    def newcomer(self):
        return {"solars": self.rng.randint(200, 2000), "xp": self.rng.randint(0, 600)}

    def declaration(self, kind, values):
        player = self.player
        if kind.key == "craft":
            values |= player.some(kind.fields[:-1], 1)
            values["needed"] = self.rng.choice([1, 1, values["needed"]])
        if kind.key == "commission" and self.rng.random() < 0.8:
            values |= player.some([field for field in kind.fields if field.needs_ruling], 1)
        if kind.key == "withdraw" and player.someone:
            values["amount"] = self.rng.randint(1, max(Sheet.of(player.someone).invested, 1))

    def dice(self, e):
        return 3 if e.kind == "medicae" else None

    def wants_to_declare(self):
        return any(slots.left(self.state, who) for who in self.player.party)

    def in_a_mission(self):
        holders = boons.holders(self.state, self.state.characters)
        held = [(holder.word, boon) for holder in holders for boon in boons.unspent(holder.boons)]
        maybe = self.player.maybe
        lines = [
            line("mission end", keep=maybe(True, 0.3), days=maybe(9), xp=maybe(60), pay=maybe(250), name=maybe("Voll")),
            line("mission end", xp=60, pay=250, missed=self.player.who, others=maybe(self.rng.choice(["xp", "both"]))),
            line("declare scout", who=self.player.who, area="Lower docks", late=True),
        ]
        lines += [line("patron-boon", name=each.name, used=True) for each in Party.of(self.state).patron.boons[:1]]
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
            *self._advances(),
            *self._trade(),
        ]

    def _advances(self):
        player, rng, who = self.player, self.rng, self.player.who
        held = list(Sheet.of(player.someone).characteristics) if player.someone else []
        lesson = rng.choice(
            [
                {"skill": player.fresh("skill")},
                {"talent": player.fresh("talent")},
                *({"characteristic": name, "by": rng.randint(1, 3)} for name in held[:1]),
            ]
        )
        return [
            line("characteristic", who=who, name=rng.choice(list(characteristics.NAMES)), value=rng.randint(20, 60)),
            line("talent", who=who, name=player.fresh("talent")),
            line("learn", who=who, **lesson, cost=player.maybe(10, 0.3)),
            line("learn", who=who, **lesson, refund=True),
            line("give", who=rng.choice([who, "party"]), xp=rng.randint(1, 200), corruption=player.maybe(1)),
        ]

    def _trade(self):
        player, rng, who, maybe = self.player, self.rng, self.player.who, self.player.maybe
        grade = rng.choice(["common", "common", "scarce", "rare", "exotic"])
        terms = {"price": rng.randint(1, 300), "availability": grade, "d100": player.die(), "waive": maybe(True)}
        gift = rng.choice([{"solars": rng.randint(1, 99)}, {"item": player.known("item")}, {"all": True}])
        listed = {"price": None, "availability": None}
        terms |= (listed if rng.random() < 0.3 else {}) | {"count": maybe(2, 0.2)}
        stashed = [item.name for item in self.state.stash.items] if self.state.stash else []
        way, item = rng.choice([("put", player.known("item")), *(("take", name) for name in stashed[:1])])
        return [
            line("catalogue", item=player.fresh("item"), price=rng.randint(1, 300), availability=maybe(grade)),
            line("stash", who=who, way=way, **rng.choice([{"solars": rng.randint(1, 99)}, {"item": item}])),
            rng.choice(
                [
                    line("hand", who=who, to="stash", **gift),
                    line("hand", who="stash", to=who, **gift),
                    line("give", who="stash", solars=rng.randint(-20, 99)),
                    line("item", who="stash", name=player.fresh("item"), count=maybe(2)),
                    line("catalogue", item=player.fresh("item"), remove=True),
                ]
            ),
            line("buy", who=who, item=player.fresh("item"), haggle=maybe(rng.randint(-1, 5)), **terms),
            line("sell", who=who, item=player.known("item"), **terms),
            line("hand", who=who, to=player.known("character"), **gift),
            line("give", who="party", solars=rng.randint(-99, 300), split=True),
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
            line("patron", name="Lord Kael", faction=maybe(fresh("faction")), pay=rng.choice(list(patron.GRADES))),
            line("patron-boon", name=fresh("patron-boon"), once=maybe(True, 0.7)),
            line("liability", name=fresh("liability"), shown=maybe(True, 0.3)),
            line("world", name=rng.choice(["Voll", "Hesk"]), kind=rng.choice(market.KINDS)),
            line("event", who=self.player.who, d100=self.player.die()),
            line(
                "event",
                who=rng.choice([self.player.who, "party"]),
                name=fresh("event"),
                sl=maybe(rng.randint(-2, 2)),
                income=maybe(rng.choice([0, 50, 150])),
                slots=maybe(rng.choice([-1, 1])),
            ),
            line("events", table=rng.choice([json.dumps(EVENT_TABLE), "default"])),
        ]
