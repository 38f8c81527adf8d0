"""Standard output that is closed, full, or a pipe that nobody reads."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

BROKEN = {
    "closed": ">&-",
    "full": ">/dev/full",
    "unread": "",
    "both closed": ">&- 2>&-",
    "both full": ">/dev/full 2>&1",
}


@pytest.fixture
def run(program, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Solars\nIlsa,5\n")

    def run_broken(how, words):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer, "wb") as unread:
            command = ["sh", "-c", f'exec "$@" {BROKEN[how]}', "sh", program, *words.split()]
            return subprocess.run(command, stdout=unread, stderr=subprocess.PIPE, text=True, cwd=tmp_path)

    return run_broken


@pytest.mark.parametrize("how", BROKEN)
@pytest.mark.parametrize("words", ["do saga note Hello", "import saga party.csv", "new other", "restore saga 1"])
def test_a_command_that_has_saved_succeeds(run, cli, home, campaign, tmp_path, how, words):
    campaign.batch(["note Imported"], "An import, which leaves a backup.")
    before = campaign.stamp(), home.names()
    result = run(how, words)
    assert (result.returncode, result.stderr) == (0, "")
    assert (campaign.stamp(), home.names()) != before


@pytest.mark.parametrize("how", ["closed", "full"])
@pytest.mark.parametrize("words", ["export saga", "restore saga", "import saga party.csv --dry-run", "--help"])
def test_a_command_that_only_prints_fails_in_one_line(run, campaign, how, words):
    result = run(how, words)
    assert result.returncode == 1
    assert result.stderr.startswith("factorum: could not print") and result.stderr.count("\n") == 1


def test_a_reader_that_has_left_is_no_cause_for_a_message(run, campaign):
    result = run("unread", "show saga")
    assert (result.returncode, result.stderr) == (1, "")


@pytest.mark.parametrize("how", ["both closed", "both full"])
def test_a_refusal_keeps_its_status(run, campaign, how):
    assert run(how, "do saga fly").returncode == 1


def test_an_export_to_a_file_needs_no_output(run, campaign, tmp_path):
    assert run("closed", "export saga -o saga.md").returncode == 0
    assert "Downtime 1" in (tmp_path / "saga.md").read_text()
