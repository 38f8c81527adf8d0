"""The High Factorum's reports: what they say, in what order, and what they keep back."""

import random

import pytest

from factorum_core.engine import sheets
from factorum_core.engine.rulebook import new_state
from factorum_core.games.rogue_trader.data import Order
from factorum_core.games.rogue_trader.orders import accounts
from factorum_core.games.rogue_trader.orders.sentences import ANY, CAUSES, TIMES
from factorum_core.games.rogue_trader.themes import THEME
from tests.core.table import after, step

DYNASTY = ("dynasty profit=40", "character Dane", "skill Dane Command total=40")
OUTCOMES = {
    "success": "outcome=1",
    "setback": "outcome=100 severity=60",
    "disaster": "outcome=100 severity=80",
}
TIME_DICE = (1, 60, 100)  # early, on the day, and late


def dynasty(*lines):
    return after(new_state(["rogue-trader"], seed="seed"), *DYNASTY, *lines)


def due(state, terms="", dice="outcome=1 time=60"):
    """The campaign with one more order, whose report has long been waiting."""
    order = f"declare background who=Dane name=Survey months=4 {terms}"
    return after(state, order, f"roll {state.next_endeavour} d100=40 {dice}", "advance days=300")


def report(state, terms=""):
    return step(state, f"resolve {state.next_endeavour - 1} {terms}").entries[0].text


def lines(sentences):
    return sentences.strip().splitlines()


def test_no_sentence_is_in_two_lists():
    every = [line for lists in (TIMES, *CAUSES.values()) for sentences in lists.values() for line in lines(sentences)]
    assert len(every) == len(set(every))
    assert all("{took}" in line for sentences in TIMES.values() for line in lines(sentences))


def same_every_time(outcome, time, theme):
    return lambda _: (outcome, time, theme)


def any_mix(rng):
    return rng.choice(list(OUTCOMES)), rng.choice(TIME_DICE), rng.choice([*THEME.among, ""])


@pytest.mark.parametrize(
    "mix", [*map(same_every_time, OUTCOMES, TIME_DICE, [""] * 3), same_every_time("setback", 1, "trade"), any_mix]
)
def test_no_sentence_comes_twice_in_twenty_reports_and_there_are_always_three_to_pick_from(mix):
    rng, state, said = random.Random(0), dynasty(), []
    for number in range(1, 46):
        outcome, time, theme = mix(rng)
        state = due(state, theme and f"theme={theme}", f"{OUTCOMES[outcome]} time={time}")
        e = sheets.endeavour(state, number)
        assert len(set(accounts.causes(state, e, Order.of(e).sealed))) == 3
        state, entries, _ = step(state, f"resolve {number} account={rng.randint(1, 3)}")
        time_taken, cause = entries[0].text.split(". ")[1:3]
        assert f"{cause}." in lines(CAUSES[outcome][theme or ANY]) + lines(CAUSES[outcome][ANY])
        assert not {time_taken, cause} & {sentence for pair in said[-19:] for sentence in pair}
        said.append((time_taken, cause))


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ("outcome=1", "success"),
        ("outcome=100 severity=1", "failure, but only a minor mishap"),
        ("outcome=100 severity=60", "failure, and a nuisance"),
        ("outcome=100 severity=80", "a grim failure"),
        ("outcome=100 severity=100 d5=4", "a calamitous failure"),
    ],
)
@pytest.mark.parametrize("terms", ["", "words='It is over.' contact=Rhee debt=Fines"])
def test_the_verdict_comes_last(dice, verdict, terms):
    before, _, last = report(due(dynasty(), "profit=2", dice), terms).rpartition(" My verdict: ")
    assert last == f"{verdict}." and "success" not in before.replace("successor", "") and "failure" not in before


@pytest.mark.parametrize(("time", "took"), [(1, "one month"), (60, "four months"), (100, "eight months")])
def test_a_report_gives_the_time_that_the_work_took_and_not_the_time_that_it_waited(time, took):
    assert took in report(due(dynasty(), dice=f"outcome=1 time={time}"))


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (0, "a few hours"),
        (1, "one day"),
        (23, "23 days"),
        (75, "two and a half months"),
        (68, "two months and eight days"),
        (45, "a month and a half"),
        (360, "one year"),
        (365, "one year"),
        (456, "one year and three months"),
        (540, "a year and a half"),
        (1080, "three years"),
    ],
)
def test_a_length_of_time_is_worded_for_speech(days, words):
    assert accounts.spoken(days) == words


@pytest.mark.parametrize(
    ("terms", "theme"),
    [("venture=Grace", "creed"), ("venture=Grace theme=military", "military"), ("misfortune=Rot", "rescue"), ("", ANY)],
)
def test_the_cause_suits_the_theme_and_no_hidden_objective_sways_it(terms, theme):
    hidden = (f"objective Grace {name} themes=criminal hidden=yes" for name in ("Rob", "Flee"))
    state = dynasty("venture Grace", *hidden, "objective Grace Pray themes=creed", "misfortune Rot start=1 limit=99")
    assert any(line in report(due(state, terms)) for line in lines(CAUSES["success"][theme]))


def test_the_words_tell_nothing_of_the_sealed_dice_beyond_the_result():
    one, other = dynasty(), dynasty()
    other.seed = "another"
    one, other = due(one, dice="outcome=1 time=51 severity=1"), due(other, dice="outcome=50 time=70 severity=100")
    assert report(one) == report(other)


def test_a_rival_s_plan_is_foiled_and_leaves_no_steps():
    state = due(dynasty("misfortune Claim rival='House Chorda' start=4 limit=9 every=0"), "misfortune=Claim")
    assert report(state).endswith("the end of “Claim”, and House Chorda must think again. My verdict: success.")


def test_a_rescue_with_a_reward_names_profit_factor_once():
    state = due(dynasty("misfortune Rot start=4 limit=9 every=0"), "misfortune=Rot profit=1", "outcome=1 d5=3")
    assert "a loss of 1; Profit Factor rises by 3 to 39. The reward of 1 brings it to 40. My" in report(state)


def test_a_staged_account_is_the_one_revealed():
    state = due(dynasty())
    assert report(after(state, "report 1 account=3")) == report(state, "account=3") != report(state)


def test_concluding_names_what_is_unmet_before_it_pays_but_nothing_hidden():
    goals = ("Land state=done", "Trade", "Fight state=failed", "Betray hidden=yes")
    state = dynasty("venture Grace earned=900", *(f"objective Grace {goal}" for goal in goals))
    text = step(state, "conclude Grace").entries[0].text
    assert text.endswith("points. Left undone: “Trade”. Failed: “Fight”. Profit Factor rises by 1 to 41.")
