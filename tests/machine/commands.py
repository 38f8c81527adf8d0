"""What GMs type, in either game, and where the money and XP go."""

import random
from shlex import quote

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from factorum_core.model.errors import ChangedMeanwhile
from tests.core.random_play import random_lines
from tests.machine.game_table import GMS, PICKS, GameTable, move, pick

AMOUNTS = st.integers(1, 400)
# Each line, and the solars and XP that it adds to the party's for each 1 of its amount.
DEALINGS = {
    "give {who} solars=+{amount}": (1, 0),
    "give {who} solars=-{amount}": (-1, 0),
    "give {who} xp=+{amount}": (0, 1),
    "buy {who} Rope price={amount} availability=common": (-1, 0),
    "hand {who} to={other} solars={amount}": (0, 0),
    "buy {who} Stimm price={amount} count=3": (-3, 0),
    "hand {who} stash solars={amount}": (0, 0),
    "stash {who} take solars={amount}": (0, 0),
    "give stash solars=+{amount}": (1, 0),
    "learn {who} talent={name} cost={amount}": (0, -1),
}
CREATIONS = {
    "character": "character {name}",
    "faction": "faction {name}",
    "misfortune": "misfortune {name} limit=9 loss=2 hidden={hidden}",
}
GAMES = ["maledictum", "rogue-trader", "maledictum,rogue-trader", "rogue-trader,maledictum"]


class Commands(GameTable):
    def totals(self):
        solars, xp = (sum(who[key] for who in self.shown["characters"]) for key in ("solars", "xp"))
        return [solars + (self.shown["stash"]["solars"] or 0), xp]

    def every_item(self):
        return sorted(item["name"] for who in (*self.shown["characters"], self.shown["stash"]) for item in who["items"])

    @move(when=lambda self: self.party and self.plays("maledictum"), who=PICKS, count=st.integers(1, 3))
    def pass_through_the_stash(self, who, count):
        giver, taker = (quote(pick(self.party, at).name) for at in (who, who + 1))
        assert self.type(f"item {giver} {(name := self.new_name('Grenade'))} count=3")
        before = self.every_item()
        assert self.type(f"hand {giver} stash item={name} count={count}")
        assert bool(self.type(f"stash {taker} take item={name} count=2")) == (count >= 2)
        assert self.every_item() == before, "an item came from nowhere, or was lost"

    @move(when=lambda self: self.party and self.plays("maledictum"), who=PICKS, cost=st.integers(0, 40))
    def learn_and_refund(self, who, cost):
        before, lesson = self.totals(), f"learn {quote(pick(self.party, who).name)} talent={self.new_name('Knack')}"
        if self.type(f"{lesson} cost={cost}"):
            assert self.type(f"{lesson} refund=yes", "Bo")
            assert self.totals() == before, "a refund did not return what was paid"

    @move(
        weight=3,
        when=lambda self: self.party and self.plays("maledictum"),
        dealing=st.sampled_from(list(DEALINGS)),
        who=PICKS,
        amount=AMOUNTS,
        gm=GMS,
    )
    def deal(self, dealing, who, amount, gm):
        expected = [total + rate * amount for total, rate in zip(self.totals(), DEALINGS[dealing], strict=True)]
        who, other = (quote(pick(self.party, at).name) for at in (who, who + 1))
        if self.type(dealing.format(who=who, other=other, amount=amount, name=self.new_name("Knack")), gm):
            assert self.totals() == expected, "money or XP came from nowhere"

    @move(category=st.sampled_from(list(CREATIONS)), hidden=st.sampled_from(["no", "yes"]))
    def create(self, category, hidden):
        name = self.new_name(category.capitalize())
        self.type(CREATIONS[category].format(name=name, hidden=hidden), about=(category, name))

    @move(when=lambda self: self.party, who=PICKS)
    def add_namesakes(self, who):
        line = f"item {quote(pick(self.party, who).name)} {(name := self.new_name('Lasgun'))}"
        self.type(line, about=("item", name))
        self.type(f"{line} another=yes", about=("item", name))

    @initialize(category=st.sampled_from(list(CREATIONS)))
    def open_with_two_things(self, category):
        self.create(category, "yes")
        self.create(category, "no")

    @move(weight=3, seed=st.integers(0, 10**6), gm=GMS)
    def play_at_random(self, seed, gm):
        """A few of any of the commands of the games in play, but for the week's, which has a machine of its own."""
        rng = random.Random(seed)
        for _ in range(3):
            if (line := random_lines(rng, self.state, groundwork=False)) != "week open":
                self.type(line, gm)

    @move(weight=3, amount=AMOUNTS)
    def move_on(self, amount):
        """To the mission, or from it to the next downtime."""
        if self.shown["phase"] == "mission":
            self.type(f"mission end pay={amount} xp={amount}" if self.plays("maledictum") else "mission end")
            return
        self.finish_rolls()
        for line in ("advance", "resolve", "mission start"):
            self.type(line)

    @move(by=st.sampled_from([-27, -1, 1, 30]))
    def renumber(self, by):
        self.type(f"campaign downtime={self.state.downtime + by}")

    @move(games=st.sampled_from(GAMES), back=st.booleans())
    def change_games(self, games, back):
        """A dropped game's sheets come back with it."""
        before, totals = ",".join(self.state.games), self.totals()
        if self.type(f"campaign games={games}") and back and self.type(f"campaign games={before}"):
            assert self.totals() == totals, "money or XP changed while a game was dropped"

    @move()
    def overtake(self):
        """Bo saves between Ann's reading and her commit."""
        seen = self.snapshot.version
        assert self.type(f"debt {self.new_name('Debt')}", "Bo")
        with pytest.raises(ChangedMeanwhile):
            self.gms["Ann"].run("undo", seen=seen)

    @invariant()
    def accounts_add_up(self):
        """Each purse is what the log last said it was, and Profit Factor is the sum of its ledger."""
        logged = {
            each.owner_id: each.value
            for entry in self.snapshot.log()
            for each in entry.balances
            if each.account == "purse"
        }
        for who, sheet in zip(self.state.characters, self.shown["characters"], strict=True):
            if self.plays("maledictum"):
                assert sheet["solars"] == logged.get(who.id, 0), f"the log does not account for {who.name}'s purse"
                assert min(sheet["solars"], sheet["xp"]) >= 0
        if self.plays("maledictum"):
            assert self.shown["stash"]["solars"] == logged.get("stash", 0) >= 0, (
                "the log does not account for the stash"
            )
        assert sum(line["amount"] for line in self.shown["ledger"]) == self.shown["profit"]
