"""Everything at once, in any order. Each subject is a module of moves and invariants, and they are joined here.

For a long run, name the seeds: `FACTORUM_MACHINE_SEEDS=100-200 pytest tests/machine`. Each takes about ten seconds.
Only then is a failure shrunk to its shortest sequence, which can take five minutes.
"""

import os

from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machine.commands import Commands
from tests.machine.display import Display
from tests.machine.game_table import reached
from tests.machine.handed_dice import HandedDice
from tests.machine.proposals import Proposals
from tests.machine.recap import Recap
from tests.machine.sheets import Sheets
from tests.machine.week import Week

CHOSEN = os.environ.get("FACTORUM_MACHINE_SEEDS")
MOST_SEEDS = 12
PHASES = [Phase.generate, Phase.shrink] if CHOSEN else [Phase.generate]
# After ten examples from one seed, Hypothesis mostly plays near copies of them, so more seeds go further.
A_SEED = settings(max_examples=8, stateful_step_count=30, report_multiple_bugs=False, phases=PHASES)
MUST_HAPPEN = {
    *("give", "campaign", "mission", "undo", "redo", "amend", "rename", "post a recap"),
    *("propose", "propose for the next downtime", "withdraw", "accept"),
    *("hand over a roll", "throw"),
}


class Everything(Commands, Sheets, Proposals, HandedDice, Display, Recap):
    pass


class WholeWeek(Week, Display):
    pass


def play_seed(machine, number):
    print(f"FACTORUM_MACHINE_SEEDS={number}-{number}")
    run_state_machine_as_test(seed(number)(lambda: machine()), settings=A_SEED)


def play(machine, must_happen, seeds=1):
    """Play the chosen seeds, or else the first few and as many more as it takes for certain moves to happen.

    What a seed plays differs from one version of Hypothesis to the next, so no fixed seed is sure to reach a move.
    """
    if CHOSEN:
        first, last = map(int, CHOSEN.split("-"))
        for number in range(first, last + 1):
            play_seed(machine, number)
        return
    reached.clear()
    for number in range(MOST_SEEDS):
        if number >= seeds and must_happen <= reached.keys():
            break
        play_seed(machine, number)
    assert must_happen <= reached.keys()


def test_everything_at_once():
    play(Everything, MUST_HAPPEN, seeds=2)


def test_sheets_alone():
    """Among everything else, a sheet's moves seldom follow one another closely."""
    play(Sheets, {"import", "hand-over", "answer all", "answer none", "undo", "amend"})


def test_the_week():
    """It has a machine of its own, since the server's steps would upset the other subjects' models of proposals."""
    play(WholeWeek, {"accepted without the GM", "throw", "undo a player's step", "play a kept die"})
