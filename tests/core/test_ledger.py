"""The ledger sums to Profit Factor, whatever is done; and what fortune and hidden odds give away."""

import random
import re
from contextlib import suppress

import pytest

from factorum_core.forms.endeavour_menu import preview
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.fortune import rules as fortune
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled
from factorum_core.views import endeavours, redaction
from factorum_core.views.players import PlayersViews
from tests.core.random_play import random_lines
from tests.core.random_play.player import line as spelt
from tests.core.table import Table, after

BOTH = ["maledictum", "rogue-trader"]
EVERY_SOURCE = (
    "dynasty profit=40",
    "character Vex",
    "skill Vex Command total=40",
    "declare background who=Vex name=Survey days=1 profit=2",
    "roll 1 d100=1 outcome=1 time=1",
    "advance days=1",
    "resolve 1",
    "venture Grace",
    "conclude Grace waive=yes",
    "misfortune Cult start=1 limit=9",
    "holding Svard profit=4 counted=yes",
    "give dynasty profit=+3 why=Tolls",
    "holding 'Toll gate' from=Tolls",
)


def upheavals(rng, table):
    """Lines that go back on what was done."""
    state, held = table.state, Dynasty.of(table.state)
    named = [("misfortune", each) for each in state.misfortunes] + [("venture", each) for each in held.ventures]
    named += [("holding", each) for each in held.holdings]
    removals = [spelt("remove", what=what, name=thing.name) for what, thing in named]
    steps = [step for step in table.history.done[-40:] if step.lines and "profit=" in step.lines[0]]
    amendments = [f"amend {step.number} profit={rng.randint(0, 9)}" for step in steps]
    cancels = [f"cancel {e.number}" for e in state.endeavours if e.kind == "background"]
    dropped = [*cancels, "campaign games=maledictum", "advance days=40", *removals[:1], spelt("campaign", games=BOTH)]
    return rng.choice(
        [["undo"] * 3, ["undo", "redo"], amendments[-3:], rng.sample(removals, min(len(removals), 1)), dropped]
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_ledger_always_sums_to_profit_factor(seed):
    rng, table = random.Random(seed), Table(*EVERY_SOURCE, games=BOTH if seed % 2 else ["rogue-trader"])
    accepted = set()
    for _ in range(400):
        for line in upheavals(rng, table) if rng.random() < 0.1 else [random_lines(rng, table.state)]:
            with suppress(Refusal):
                table.run(line)
                accepted.add(line if line.startswith("campaign games") else line.split()[0])
            held = Dynasty.of(table.state)
            assert sum(each.amount for each in held.sources) == held.profit, line
            standing = {each.about.id: each.amount for each in held.sources if each.kind == "holding" and each.about.id}
            assert standing == {each.id: each.profit for each in held.holdings if each.profit}, line
        shown = table.players()
        assert sum(each["amount"] for each in shown["ledger"]) == shown["profit"]
    assert accepted >= {"undo", "redo", "amend", "remove", "campaign games=maledictum"}


def test_the_oldest_gifts_are_summed():
    table = Table(*(f"give dynasty profit=+2 why=Prize{number}" for number in range(ledger.MOST_NAMED + 3)))
    lines = {each["name"]: each["amount"] for each in table.players()["ledger"]}
    assert (lines["earlier ones"], len(lines), sum(lines.values())) == (6, ledger.MOST_NAMED + 1, 46)


def test_an_undo_keeps_the_seed_s_fortune_and_amend_does_not_change_it():
    table = Table("dynasty profit=40", "advance days=3", *["fortune"] * 5)
    rolled = [entry.text for entry in table.history.entries() if "fortune" in entry.text or entry.shared_balances]
    for lines in (["undo", "fortune"], ["amend 2 days=9"]):
        table.play(*lines)
        assert [
            entry.text for entry in table.history.entries() if "fortune" in entry.text or entry.shared_balances
        ] == rolled


def test_a_seeded_fortune_that_was_seen_and_dropped_log_previews_no_later_one():
    now = Table("dynasty profit=40").state
    later = [now, after(now, "advance days=1"), after(now, "mission start"), after(now, "mission start", "mission end")]
    assert len({fortune.die(state, fortune.DIE, Filled()) for state in later}) == len(later)


@pytest.mark.parametrize(("rule", "told"), [("shown", True), ("hidden", False)])
def test_an_order_s_chance_and_dates_follow_the_house_rule(rule, told):
    order = "declare background who=Dane name=Survey months=4"
    table = Table(f"rule order_odds={rule}", "campaign date=815.M41", "character Dane", "skill Dane Command total=40")
    table.play("character Mira", "skill Mira Lore total=50", order, "roll 1 d100=20", order)
    table.play("late-assist 1 Mira skill=Lore d100=1", "adjust 1 chance=35")
    views, seen = PlayersViews(table.state, table.history.entries()), redaction.for_players(table.state)
    outlets = [views.board(), views.sections(), views.log(), views.chronicle(), views.document()]
    outlets += [preview(seen, parse(seen, order)), *(endeavours.details(seen, e) for e in seen.endeavours)]
    outlets += [endeavours.working(seen, e) for e in seen.endeavours]
    assert [bool(re.search(r"\d%|due \d|'chance'", repr(each))) for each in outlets] == [told] * len(outlets)
