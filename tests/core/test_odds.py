"""The odds that are shown, against a count of every way that the dice can fall through the real commands."""

import re
from itertools import product
from statistics import mean

import pytest

from factorum_core.engine import odds
from factorum_core.engine.rulebook import kind_of
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.games.rogue_trader.data import Dynasty, Order
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.model.text import percent
from tests.core.table import Table, after

FACES = range(1, 101)
TABLE = Table(
    "character Vex solars=1000 tech_priest=yes",
    "character Mira",
    "skill Vex Rapport total=47 advances=1",
    "skill Vex 'Tech (Engineering)' total=58 advances=1",
    "skill Vex Lore total=3",
    "skill Vex Command total=48",
    "skill Mira Persuasion total=66",
    "faction Guild",
).state


def outlook(state):
    return kind_of(state.endeavours[-1]).outlook(state, state.endeavours[-1])


def sheet(state):
    return Sheet.of(state.characters[0])


def settled(state, dice):
    return after(state, f"roll 1 d100={dice}", "advance", "resolve")


@pytest.mark.parametrize(
    "declaration",
    [
        "training who=Vex skill=Rapport",
        "training who=Vex skill=Rapport helpers=Mira",
        "worship who=Vex",
        "garner who=Vex faction=Guild",
        "expert who=Vex name=Hesk secrecy=heretical helpers=Mira",
    ],
)
def test_the_chance_of_a_boon(declaration):
    state = after(TABLE, f"declare {declaration}")
    wins = sum(bool(sheet(settled(state, die)).boons) for die in FACES)
    assert outlook(state) == [f"{wins}% to succeed"]


def test_the_chance_to_consolidate():
    state = after(TABLE, "declare consolidate who=Vex faction=Guild waive=yes helpers=Mira")
    wins = sum(bool(sheet(settled(state, die)).influence) for die in FACES)
    assert outlook(state) == [f"{wins}% to succeed"]


@pytest.mark.parametrize("keys", ["skill=Rapport", "skill='Tech (Engineering)' helpers=Mira"])
def test_average_income(keys):
    state = after(TABLE, f"declare income who=Vex {keys}")
    average = mean(sheet(settled(state, die)).solars - 1000 for die in FACES)
    assert outlook(state)[1] == f"about {round(average)} solars"


def test_an_investment():
    state = after(TABLE, "declare bank who=Vex amount=333 risk=17", "mission start", "mission end")
    returns = [sheet(after(state, f"resolve 1 d100={die}")).invested for die in FACES]
    wins = len(returns) - returns.count(0)
    assert outlook(state) == [f"{wins}% to return {max(returns)} solars", f"worth about {round(mean(returns))}"]


def test_the_chance_to_finish_a_craft():
    state = after(TABLE, "project Axe progress=2 needed=5 availability=rare", "declare craft who=Vex item=Axe")
    wins = sum(bool(settled(state, die).characters[0].items) for die in FACES)
    assert outlook(state)[1] == f"{wins}% to finish this time, from 2 of 5 SL"


@pytest.mark.parametrize("failures", ["ignore", "subtract"])
def test_the_chance_to_finish_whispers(failures):
    """At targets of 29 and 49, the faces of one ten all come out alike, so one stands for the rest."""
    state = after(
        TABLE,
        "skill Vex Rapport total=49",
        "skill Mira Persuasion total=69",
        f"rule extended_failures={failures}",
        "project Guild kind=praise progress=5",
        "declare whispers faction=Guild",
    )
    weights = {9: 9} | dict.fromkeys(range(19, 100, 10), 10) | {100: 1}
    wins = sum(
        weights[one] * weights[other]
        for one, other in product(weights, repeat=2)
        if Party.of(settled(state, f"{one},{other}")).patron.influence
    )
    checks = kind_of(state.endeavours[0]).checks(state, state.endeavours[0])
    assert odds.chance_to_finish(state, checks, 5, 8) == pytest.approx(wins / 10_000)
    assert outlook(state) == [f"{percent(wins / 10_000)} to finish this time, from 5 of 8 SL"]


def test_the_risk_of_slander_counts_attempts_in_hand():
    state = after(TABLE, "patron Kael slander_attempts=2", *["declare whispers faction=Guild aim=slander"] * 2)
    found = sum(
        Party.of(
            after(state, "roll 1 d100=9,9 d10=10", f"roll 2 d100=9,9 d10={die}", "advance", "resolve")
        ).patron.betrayal_discovered
        for die in range(1, 11)
    )
    assert outlook(state)[1] == f"{found * 10}% risk of discovery"


@pytest.mark.parametrize("injuries", [1, 2, 3, 4])
def test_the_chance_that_a_medicae_finishes(injuries):
    state = after(TABLE, *["injury Vex Burns another=yes"] * injuries, "declare medicae who=Vex waive=yes")
    weights = {40: 0.4, 41: 0.6}
    healed = sum(
        weights[one] * weights[two] * weights[three]
        for one, two, three in product(weights, repeat=3)
        if not sheet(settled(state, f"{one},{two},{three}")).injuries
    )
    assert outlook(state) == ["40% on each test", f"{percent(healed)} to finish all the work"]


@pytest.mark.parametrize(("target", "overall"), {28: 31.1, 48: 47.7, 68: 63.3, 88: 74.9, 108: 83.2}.items())
def test_an_order_overall(target, overall):
    state = after(TABLE, f"declare background who=Vex name=Survey days=40 gear={target - 48}")
    counted = mean(Order.of(after(state, f"roll 1 d100={die}").endeavours[0]).chance for die in FACES)
    assert counted == pytest.approx(overall)
    check = kind_of(state.endeavours[0]).check(state, state.endeavours[0], 0)
    assert order_dice.overall_chance(state, check) == pytest.approx(overall / 100)
    assert outlook(state)[::2] == [f"{round(overall)}% overall", "due Day 10 to Day 80"]


def test_the_profit_expected_of_a_rescue():
    state = after(
        TABLE,
        "misfortune Cult start=3 limit=9",
        "declare background who=Vex name=Purge days=1 profit=2 misfortune=Cult",
        "roll 1 d100=28",
        "advance",
    )

    def gain(outcome, severity, d5):
        reported = after(state, f"adjust 1 outcome={outcome} severity={severity} d5={d5}", "resolve 1")
        return Dynasty.of(reported).profit + 3

    won = mean(gain(70, 1, d5) for d5 in range(1, 6))
    lost = mean(gain(71, severity, d5) for severity, d5 in product(FACES, range(1, 6)))
    worth = 0.7 * won + 0.3 * lost
    assert order_dice.expected_profit(0.7, 2, 3) == pytest.approx(worth)
    assert re.match(rf"\+{worth:.1f} PF", outlook(state)[1])


@pytest.mark.parametrize(("chance", "text"), {0: "0%", 0.004: "<1%", 0.477: "48%", 0.996: ">99%", 1: "100%"}.items())
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text
