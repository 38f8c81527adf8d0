"""What must hold of any campaign, tried on seeded random ones."""

import random
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import pytest
from msgspec import json, structs

from factorum_core.engine import phases, sheets
from factorum_core.engine.calendar import REMINDED, REMINDED_OFTEN
from factorum_core.engine.rulebook import full_rulebook, new_state
from factorum_core.games.maledictum import slots
from factorum_core.games.maledictum.data import Materials, Outlay, Party, Sheet
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.language import spelling
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Spiral, State
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History
from tests.core.random_play import random_lines
from tests.core.table import Table, after, no_dice, step, typed

SEEDS = range(10)
LENGTH = 400
each_campaign = pytest.mark.parametrize("seed", SEEDS)


class Move(NamedTuple):
    before: State
    line: str
    after: State
    entries: list[Entry]

    @property
    def verb(self):
        return self.line.split()[0]


@cache
def played(seed, games=None):
    """The accepted moves of one campaign. On the way, no line at all may touch the state that it was given."""
    rng, state, moves = random.Random(seed), new_state(games, seed=str(seed)), []
    for _ in range(LENGTH):
        line, saved = random_lines(rng, state), json.encode(state)
        with suppress(Refusal):
            outcome = step(state, line)
            moves.append(Move(state, spelling.spell(outcome.command), outcome.state, outcome.entries))
        assert json.encode(state) == saved, line
        state = moves[-1].after
    return moves


def exactly(value):
    """Every field, and the order of every mapping, which `==` ignores.

    Encoded bytes will not do: msgspec omits a default only if it is the very same object, not an equal string.
    """
    return repr(value)


def record(history):
    return exactly([typed(history.state), history.entries()])


def test_random_play_reaches_every_verb_and_every_kind():
    """Any new move shifts every seeded game, so a rare one may take a few more games to come up."""
    verbs, kinds = {name for name, verb in full_rulebook().verbs.items() if verb.run}, set(full_rulebook().kinds)
    for seed in range(3 * len(SEEDS)):
        verbs -= {move.verb for move in played(seed)}
        kinds -= {e.kind for move in played(seed) for e in move.after.endeavours}
        if not (verbs or kinds):
            break
    assert (verbs, kinds) == (set(), set())


@pytest.mark.parametrize("seed", [*SEEDS, 39, 63])
def test_the_recorded_lines_replay_to_the_same_campaign_and_log(seed):
    """The editor changes one state in place, so this also shows that no later command alters an earlier entry."""
    history = History(new_state(seed=str(seed)))
    list(Editor(history, no_dice).script([move.line for move in played(seed)]))
    assert exactly(typed(history.state)) == exactly(typed(played(seed)[-1].after))
    replayed = [structs.replace(entry, number=0, id="", serial=0) for entry in history.entries()]
    assert replayed == [entry for move in played(seed) for entry in move.entries]


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_undo_and_redo_retrace_two_hundred_steps_exactly(seed):
    moves = played(seed)[-200:]
    history = History(moves[0].before.copy())
    editor, trail = Editor(history, no_dice), []
    for move in moves:
        trail.append(record(history))
        editor.run(move.line)
    trail.append(record(history))
    for verb, expected in (("undo", trail[-2::-1]), ("redo", trail[1:])):
        for wanted in expected:
            editor.run(verb)
            assert record(history) == wanted


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_amending_a_die_equals_having_typed_it(seed):
    rng, moves = random.Random(seed), played(seed)[:120]
    lines = [move.line for move in moves]
    table, amended = Table(*lines, seed=str(seed)), 0
    for place in rng.sample([at for at, move in enumerate(moves) if move.verb == "roll"], 4):
        before, change = record(table.history), f"modifier={rng.randint(-30, 30)}"
        retyped = [*lines[:place], spelling.amended(moves[place].before, lines[place], [change]), *lines[place + 1 :]]
        try:
            table.run(f"amend {place + 1} {change}")
        except Refusal:
            with pytest.raises(Refusal):
                after(new_state(seed=str(seed)), *retyped)
            continue
        lines, amended = retyped, amended + 1
        assert but_for_ids(table.state) == but_for_ids(after(new_state(seed=str(seed)), *lines))
        assert record(table.play("undo").history) == before
        table.run("redo")
    assert amended


def but_for_ids(state):
    """An amendment keeps the ids that were given out, so each is replaced by its place in the order of first use."""
    places = {}
    text = json.encode(structs.replace(typed(state), made={}), order="sorted").decode()
    return re.sub(r'"[0-9a-f]{12}"', lambda found: str(places.setdefault(found[0], len(places))), text)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_a_saved_campaign_reloads_equal_and_a_refusal_saves_nothing(seed, home):
    moves = played(seed)
    campaign = home.create("saga", History(new_state(seed=str(seed))))
    campaign.script([move.line for move in moves])
    with pytest.raises(Refusal, match="line 2"):
        campaign.script(["character Newcomer", "give party solars=-999999"])
    reloaded = campaign.read()
    assert exactly(typed(reloaded.state)) == exactly(typed(moves[-1].after))
    assert [entry.text for entry in reloaded.log()] == [entry.text for move in moves for entry in move.entries]


@each_campaign
def test_one_long_advance_equals_several_short_ones(seed):
    def passed(state, stretches):
        """A stretch raises a repeating reminder once, so reminders are compared by their counts."""
        entries, reminded = [], Counter()
        for days in stretches:
            state, written, _ = step(state, f"advance days={days}")
            for entry in written:
                if entry.what in REMINDED or entry.what in REMINDED_OFTEN:
                    reminded[entry.what.figures["reminder"]] += entry.what.figures.get("times", 1)
                elif entry.topic is not Topic.TIME:
                    entries.append(entry)
        return state, entries, reminded

    rng = random.Random(seed)
    states = [move.after for move in played(seed)[::5] if not phases.waiting_rolls(move.after)]
    assert states
    for state in states:
        stretches = [rng.randint(1, 60) for _ in range(rng.randint(2, 5))]
        assert passed(state, stretches) == passed(state, [sum(stretches)])


def outlay(e):
    return Outlay.of(e) if Outlay.key in e.data else Outlay()


def paid(e):
    return outlay(e).paid * len(e.members)


def wealth(state):
    """All the money that is anyone's, or could yet come back to them."""
    held = sum(sheet.solars + sheet.invested for sheet in map(Sheet.of, state.owners))
    staked = sum(paid(e) + (e.kind == "withdraw" and e.values["amount"]) for e in state.endeavours)
    return held + staked + sum(Materials.of(each).cost for each in state.projects if each.kind == "craft")


@each_campaign
def test_no_money_comes_from_nowhere(seed):
    for move in played(seed):
        ended = [e for e in move.before.endeavours if all(e.number != each.number for each in move.after.endeavours)]
        change = wealth(move.after) - wealth(move.before)
        assert all(sheet.solars >= 0 and sheet.invested >= 0 for sheet in map(Sheet.of, move.after.characters))
        if move.verb == "cancel":
            assert change == -sum(paid(e) for e in ended if e.aged), move.line
        elif move.verb in ("buy", "sell"):
            logged = re.findall(r"(?:buys|sells) .* for ([\d,]+)", move.entries[-1].text) or ["0"]
            assert change == int(logged[0].replace(",", "")) * (-1 if move.verb == "buy" else 1), move.line
        elif move.verb == "mission" and (pay := re.search(r"pay=(\d+)", move.line)):
            paid_too = [who for who in move.before.characters if who.status == "absent" and "=both" in move.line]
            unpaid = "missed=" in move.line and "=both" not in move.line
            assert change == int(pay[1]) * (len(sheets.party(move.before)) + len(paid_too) - unpaid), move.line
        elif move.verb == "debt":
            settled = [debt for debt in move.before.debts if all(debt.id != left.id for left in move.after.debts)]
            assert change == -sum(debt.owed.get("solars", 0) for debt in settled), move.line
        elif move.verb == "event":
            logged = re.findall(r"(gains|pays|loses) (\d+) ", move.entries[-1].text)
            assert change == sum(int(amount) * (1 if how == "gains" else -1) for how, amount in logged), move.line
        elif move.verb in ("resolve", "remove", "project"):
            logged = re.findall(
                r"(?:gains|grows? to|earns|withdraws) ([\d,]+)", " ".join(entry.text for entry in move.entries)
            )
            assert change <= sum(int(amount.replace(",", "")) for amount in logged), move.line
        elif move.verb not in ("give", "character"):
            assert change == 0, move.line


@each_campaign
def test_no_slot_comes_from_nowhere(seed):
    for move in played(seed):
        if move.verb in ("rename", "remove", "character") or move.line.startswith("mission end"):
            continue
        was, now = ({e.number: e for e in state.endeavours} for state in (move.before, move.after))
        for old, new in zip(move.before.characters, move.after.characters, strict=True):
            taken = sum(new.id in outlay(now[number]).slots_from for number in now.keys() - was.keys())
            freed = sum(new.id in outlay(was[n]).slots_from for n in was.keys() - now.keys())
            assert taken - freed <= Sheet.of(new).slots_spent - Sheet.of(old).slots_spent <= taken, move.line
            assert taken <= slots.left(move.before, old) <= slots.in_all(move.before, old)


@each_campaign
def test_profit_factor_follows_the_shown_misfortunes(seed):
    def unharmed(state):
        return Dynasty.of(state).profit + sum(
            each.loss for each in state.misfortunes if not (each.hidden or each.rival)
        )

    for move in played(seed):
        pays = move.verb in ("dynasty", "give", "resolve", "conclude", "holding") or re.search(
            "paid=yes|^remove holding", move.line
        )
        assert pays or unharmed(move.after) == unharmed(move.before), move.line
        for each in move.after.misfortunes:
            assert 0 <= each.loss <= each.limit - (each.state is Spiral.SPIRALLING), move.line


@each_campaign
def test_figures_stay_in_range_and_entries_are_sentences(seed):
    for move in played(seed):
        state = move.after
        base = Party.of(state).base
        held = [each.value for each in Party.of(state).patron.influence]
        held += [each.value for who in state.characters for each in Sheet.of(who).influence]
        held += [contact.regard for who in state.characters for contact in who.contacts]
        assert all(-5 <= value <= 5 for value in held)
        assert base is None or 0 <= base.defences <= base.believed <= 3
        for entry in move.entries if move.verb != "note" else ():
            assert entry.text.endswith(".") and not entry.text[0].islower(), entry.text
            assert not any(flaw in entry.text for flaw in ("None", "  ", "..", "{", "[]", " ,", "()")), entry.text
