import random
from copy import deepcopy
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.durability import long_campaign
from factorum_core.engine.rulebook import new_state
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.dice import SkillCheck
from factorum_core.model.errors import Refusal
from factorum_saves.history import editor as module
from factorum_saves.history import patches
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import UNDO_DEPTH, History
from tests.core.table import typed


def editor(*lines):
    made = Editor(History(new_state(seed="fixed")), lambda sides: sides)
    list(made.script(lines))
    return made


def seen(editor):
    """As bytes, so that the order of a mapping counts too."""
    return msgspec.json.encode((typed(editor.history.state), editor.history.entries()))


def test_undo_reaches_200_commands_of_a_long_script_and_redo_returns():
    lines = [line for line in islice(long_campaign(), 500) if line != "undo"]
    played, stepped = editor(*lines), editor(*lines[:-UNDO_DEPTH])
    past = [seen(stepped)]
    for line in lines[-UNDO_DEPTH:]:
        stepped.run(line)
        past.append(seen(stepped))
    for expected in reversed(past[:-1]):
        played.run("undo")
        assert seen(played) == expected
    with pytest.raises(Refusal, match="nothing to undo"):
        played.run("undo")
    for expected in past[1:]:
        played.run("redo")
        assert seen(played) == expected


def test_undo_and_redo_outlive_a_restart_dice_and_all(home, campaign):
    campaign.script(["dynasty profit=50", "acquire Guns"])
    before = campaign.read().history
    assert home.open("saga").run("undo").notice.startswith("Undid")
    again = home.open("saga")
    again.roller = lambda sides: pytest.fail("rolled again")
    again.run("redo")
    assert campaign.read().history == before


def test_another_command_clears_what_could_be_redone():
    with pytest.raises(Refusal, match="nothing to redo"):
        editor("note a", "undo", "note b").run("redo")


def test_a_batch_is_one_step():
    played = editor()
    played.batch(["character Vex", "character Mira"], "Two\x1b join.")
    assert [entry.text for entry in played.history.entries()] == ["Two\ufffd join."]
    played.run("undo")
    assert seen(played) == seen(editor())


def test_undo_says_whose_step_it_was_and_tells_no_secret(home, campaign):
    home.open("saga", by="Ana").run('note "The Magos lied" secret=yes')
    assert campaign.run("undo").notice == "Undid Ana's step: a step behind the veil."


def test_amend_runs_the_later_commands_again_and_can_be_undone():
    played = editor("character Vex solars=100", "give Vex solars=-30", "note later")
    before = seen(played)
    played.run("amend 1 solars=50")
    after = seen(played)
    assert Sheet.of(played.history.state.characters[0]).solars == 20
    assert Sheet.of(played.history.state_before(2).characters[0]).solars == 50
    played.run("undo")
    assert seen(played) == before
    played.run("redo")
    assert seen(played) == after


def test_an_amendment_that_a_later_command_cannot_bear_changes_nothing(campaign):
    campaign.script(["character Vex solars=100", "give Vex solars=-30"])
    before = campaign.read().history
    with pytest.raises(Refusal, match=r"command 2 \(give\) would no longer fit"):
        campaign.run("amend 1 solars=10")
    assert campaign.read().history == before


def test_a_refused_amendment_names_the_command_within_a_step_of_several(campaign):
    campaign.run("character Vex solars=100")
    campaign.batch(["note Rain", "give Vex solars=-30"])
    with pytest.raises(Refusal, match=r"command 3 \(give\) would no longer fit"):
        campaign.run("amend 1 solars=10")


def test_amend_asks_before_it_changes_the_verdict_of_an_earlier_release(monkeypatch):
    lines = ["character Vex", "skill Vex Tech total=45 advances=1", "declare income who=Vex skill=Tech"]
    played, roll = editor(*lines), SkillCheck.roll
    with monkeypatch.context() as then:
        then.setattr(SkillCheck, "roll", lambda check, die: roll(replace(check, bonus_sl=0), die))
        played.run("roll 1 d100=61 sl=2")
    played.history.done[-1].old_rules = True
    with pytest.raises(Refusal, match=r"Command 4 would now give: .*a success"):
        Editor(deepcopy(played.history), played.roller).run("amend 1 fate=2")
    played.run("amend 1 fate=2 confirm=yes")
    assert played.history.state.endeavours[0].tests[0].success


def test_a_chain_of_amendments_does_not_grow_the_save(monkeypatch):
    monkeypatch.setattr(module, "UNDO_DEPTH", 10)
    played, sizes = editor("note first"), []
    for number in range(1, 200):
        played.run("note next")
        played.run(f"amend {number} text=changed")
        sizes.append(len(msgspec.json.encode(played.history.done)))
    assert sizes[-1] < 1.2 * sizes[20]


@pytest.mark.parametrize("seed", range(24))
def test_any_script_equals_its_lines_one_by_one_and_undo_keeps_its_reach(monkeypatch, seed):
    """Against a plain pile of copies, with a reach so short that every edge of it is met."""
    depth, dice = 6, random.Random(seed)
    monkeypatch.setattr(module, "UNDO_DEPTH", depth)
    lines = ["character Vex", *["give Vex solars=+1"] * depth]
    stepped = editor(*lines)
    pile, at, reach = [seen(editor(*lines[:length])) for length in range(len(lines) + 1)], len(lines), depth
    while len(lines) < 120:
        amend = f"amend {stepped.history.next_number - dice.randint(1, 8)} solars=+{dice.randint(1, 99)}"
        choices = ["give Vex solars=+1", "undo", " 'UN'do", "redo", amend]
        (line,) = dice.choices(choices, [8, 1, 0.3, 1.5, seed % 4 * 2])
        for _ in range(dice.choice([1, 1, 1, 7])):
            trial = Editor(msgspec.json.decode(msgspec.json.encode(stepped.history), type=History), stepped.roller)
            try:
                verb = trial.run(line).verb
            except Refusal:
                assert line.strip() not in ("undo", "'UN'do") or reach == 0
                break
            stepped = trial
            lines.append(line)
            at += -1 if verb == "undo" else 1
            reach = reach - 1 if verb == "undo" else min(reach + 1, depth)
            if verb not in ("undo", "redo"):
                pile[at:] = [seen(stepped)]
            assert seen(stepped) == pile[at]
    assert msgspec.json.encode(editor(*lines).history) == msgspec.json.encode(stepped.history)


def test_a_long_script_with_undo_lines_is_still_spared_most_patches(monkeypatch):
    patched, real = [], patches.difference
    monkeypatch.setattr(patches, "difference", lambda *args: patched.append(args) or real(*args))
    editor(*["note a", "note b", "note c", "undo"] * 500)
    assert len(patched) <= 500 + UNDO_DEPTH
