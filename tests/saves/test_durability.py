"""The trials of `benchmarks/durability.py`, in small. Each asserts its own promises as it goes."""

import errno
from itertools import islice

import pytest

from benchmarks import durability
from factorum_saves.store import format


def test_kills_lose_no_acknowledged_command(home):
    assert durability.kills(home, 25)["acknowledged commands"] >= 50


def test_a_kill_during_an_upgrade_leaves_one_format_or_the_other(home):
    tally = durability.upgrades(home, 4)
    assert sum(kills for outcome, kills in tally.items() if "that left it" in outcome) == 2 * 4


@pytest.mark.parametrize("trial", [durability.proposals, durability.rolls])
def test_a_kill_of_the_server_loses_and_doubles_nothing(home, trial):
    assert trial(home, 2).total() == 2


def test_five_players_finishing_at_once_lose_and_double_nothing(home):
    tally = durability.weeks(home, 1)
    assert tally["done, and acknowledged"] + tally["done, or not, unacknowledged"] == 5


@pytest.mark.parametrize("write", durability.WRITES)
@pytest.mark.parametrize(("code", "lasting"), [(errno.EIO, False), (errno.ENOSPC, True)])
def test_whichever_step_fails_the_caller_is_told_what_happened(home, write, code, lasting):
    told = durability.faults(home, write, code, lasting=lasting)
    assert told["refused"] > 5 and told["saved"] > 5


def test_eight_writers_and_eight_readers(home):
    assert durability.crowd(home, commands=8)["commands"] == 64


def test_a_script_of_50_000_lines(campaign):
    campaign.script([f'note "Line {number}."' for number in range(50_000)])
    assert [entry.text for entry in campaign.read().log()] == [f"Line {number}." for number in range(50_000)]
    assert (campaign.folder / format.HEAD).stat().st_size < 100_000


def test_opening_and_a_command_read_no_closed_log_file(campaign, monkeypatch):
    campaign.script(list(islice(durability.long_campaign(), 1000)))
    monkeypatch.setattr(format, "read_log", lambda path, ids=None: pytest.fail(f"read {path}"))
    campaign.run("give Vex solars=+1")
    assert len(campaign.read().head.closed) >= 3
