from pathlib import Path

import pytest

from factorum_cli import import_files
from factorum_core.engine.rulebook import new_state
from factorum_saves import imports
from factorum_saves.store import archive

PIT_FIGHT = Path(__file__).parents[2] / "examples" / "homebrew" / "pit-fight.toml"


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "party.csv").write_text("Name,Solars,Melee,Age\nVex,100,45,500\nMira,50,30,0\n")
    return path


@pytest.fixture
def backup(campaign, tmp_path):
    campaign.run("character Vex solars=5")
    (path := tmp_path / "saga.json").write_text(archive.dump(campaign.read()))
    return path


def test_an_import_is_one_log_entry_and_one_undo_step(campaign, cli, roster):
    before = campaign.read().state
    assert cli("import", "saga", roster, PIT_FIGHT).exit_code == 0
    assert [entry.text for entry in campaign.read().log()] == ["Imported Vex, Mira and the endeavour Pit Fight."]
    campaign.run("undo")
    assert campaign.read().state == before


def test_a_dry_run_shows_what_was_read_and_left_out_and_changes_nothing(campaign, cli, roster):
    stamp = campaign.stamp()
    result = cli("import", "saga", roster, "--dry-run")
    assert (result.exit_code, result.stderr, campaign.stamp()) == (0, "", stamp)
    read, left_out = result.stdout.split("Left out")
    assert "Vex (new)" in read and "Melee 45" in read and "'Age'" in left_out


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
@pytest.mark.parametrize("bad", ["missing.csv", "folder", "advances.csv"])
def test_one_bad_file_stops_them_all(campaign, cli, roster, tmp_path, bad, options):
    (tmp_path / "folder").mkdir()
    (tmp_path / "advances.csv").write_text("Name,Stealth advances\nVex,1\n")
    result = cli("import", "saga", roster, tmp_path / bad, *options)
    assert result.exit_code == 1 and result.stderr.startswith(f"factorum: {bad}: ")
    assert not campaign.read().state.characters


def test_patterns_are_expanded_only_where_no_shell_does_it(campaign, cli, tmp_path, monkeypatch):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("Mira", "Vex"):
        (folder / f"{name}.csv").write_text(f"Name,Fate\n{name},1")
    monkeypatch.setattr(import_files, "SHELL_EXPANDS_PATTERNS", True)
    assert "*.csv: it cannot be read" in cli("import", "saga", folder / "*.csv").stderr
    monkeypatch.setattr(import_files, "SHELL_EXPANDS_PATTERNS", False)
    assert "*.tsv: it cannot be read" in cli("import", "saga", folder / "*.csv", folder / "*.tsv").stderr
    assert "Imported Mira and Vex." in cli("import", "saga", folder / "*.csv").stdout


def test_homebrew_copied_with_no_break_spaces_is_read_the_same(tmp_path):
    (path := tmp_path / "copied.toml").write_text(PIT_FIGHT.read_text("utf-8").replace(" = ", "\xa0=\xa0"), "utf-8")
    assert imports.read([path], new_state()).lines == imports.read([PIT_FIGHT], new_state()).lines


def test_a_roster_needs_a_campaign(home, cli, roster):
    result = cli("import", "saga", roster)
    assert result.exit_code == 1 and "factorum new saga" in result.stderr
    assert not home.names()


def test_a_backup_makes_a_new_campaign(home, campaign, cli, backup):
    assert cli("import", "copy", backup, "--dry-run").exit_code == 0
    assert home.names() == ["saga"]
    assert cli("import", "copy", backup).exit_code == 0
    assert home.open("copy").read().state == campaign.read().state


def test_a_backup_must_be_alone_and_whole_and_have_a_new_name(home, cli, backup, roster):
    assert "needs a new name" in cli("import", "SAGA", backup).stderr
    assert "must be the only file" in cli("import", "copy", roster, backup).stderr
    backup.write_bytes(backup.read_bytes()[:-40])
    assert "cut short" in cli("import", "copy", backup).stderr
    assert home.names() == ["saga"]


@pytest.mark.parametrize("options", [(), ("--rogue-trader",)])
def test_every_heading_of_the_template_is_read(cli, tmp_path, options):
    headings = cli("template", *options).stdout
    (path := tmp_path / "filled.csv").write_text(headings + "Vex" + ",1" * headings.count(","))
    reading = imports.read([path], new_state())
    assert not reading.left_out and "of your own" not in str(reading.read)
    assert ("Command 1" if options else "Medicae 1") in str(reading.read)


def test_progress_is_reported_and_the_state_is_untouched(roster):
    state, reports = new_state(), []
    imports.read([roster], state, reports.append)
    assert (reports[0], reports[-1]) == ("Reading party.csv", "Checking party.csv: character 2 of 2")
    assert state == new_state()
