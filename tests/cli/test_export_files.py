"""`export -o`: the format that it picks, and what it will not write over."""

import os
import shutil
import stat
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")


@pytest.fixture(autouse=True)
def saga(cli, campaign, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("do", "saga", "-", stdin="note Rain\nnote Murder secret=yes\n")
    cli("new", "other")


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_refused(cli, reason, *words):
    before, result = everything(Path()), cli("export", *words)
    assert (result.exit_code, result.stdout) == (1, "") and reason in result.stderr
    assert everything(Path()) == before


def back_up(cli, name="saga"):
    assert cli("export", name, "--format", "backup", "--gm", "-o", "kept.json").exit_code == 0


@pytest.mark.parametrize(
    "path",
    [
        "home/campaigns/saga/campaign.json",
        "home/campaigns/saga/new.md",
        "home/campaigns/other/backups/latest.json",
        "home/campaigns/saga/../other/.campaign.lock",
        "home/campaigns/new.md",
        "home/preferences.json",
        "home/Preferences.JSON",
        "home/crash.log",
    ],
)
def test_no_export_lands_among_factorum_s_own_files(cli, path):
    assert_refused(cli, "own files", "saga", "--format", "md", "-o", path)


@posix
@pytest.mark.parametrize("route", ["link.md", "hard.md", "folder/new.md", "folder/../new.md", "dangling.md"])
def test_no_link_leads_into_a_campaign(cli, campaign, route):
    Path("link.md").symlink_to(campaign.folder / "campaign.json")
    Path("hard.md").hardlink_to(campaign.folder / "campaign.json")
    Path("folder").symlink_to(campaign.folder / "backups")
    Path("dangling.md").symlink_to(campaign.folder / "inbox.json")
    assert_refused(cli, "own files", "saga", "-o", route)


@posix
def test_a_folder_that_a_campaign_keeps_elsewhere_is_its_own(cli, campaign, tmp_path):
    (campaign.folder / "backups").rename("stick")
    (campaign.folder / "backups").symlink_to(tmp_path / "stick")
    assert_refused(cli, "own files", "saga", "-o", "stick/new.md")


def test_a_campaign_outside_this_data_folder_is_safe_too(cli, campaign):
    shutil.copytree(campaign.folder, "copy")
    shutil.copy(campaign.folder / "campaign.json", "head.json")
    assert_refused(cli, "campaign's folder", "saga", "-o", "copy/backups/new.md")
    assert_refused(cli, "campaign's save", "saga", "--gm", "-o", "head.json")


@pytest.mark.parametrize(
    "since",
    [
        "",
        "note Sun",
        "undo",
        "undo\nnote Sun",
        "amend 1 text=Hail",
        pytest.param("note Sun\n" * 500, id="past undoing"),
    ],
)
def test_a_newer_backup_replaces_an_older(cli, since):
    back_up(cli)
    assert cli("do", "saga", "-", stdin=since).exit_code == 0
    back_up(cli)
    assert Path("kept.json").read_text() == cli("export", "saga", "--format", "backup", "--gm").stdout


@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_nothing_else_replaces_a_backup(cli, encoding):
    back_up(cli)
    Path("kept.json").write_text(Path("kept.json").read_text(), encoding=encoding)
    assert_refused(cli, "holds a backup", "saga", "--format", "md", "-o", "kept.json")
    assert_refused(cli, "another campaign", "other", "--gm", "-o", "kept.json")


def test_a_copy_that_is_behind_or_went_its_own_way_replaces_no_backup(cli):
    back_up(cli)
    cli("import", "copy", "kept.json")
    cli("do", "saga", "note", "Sun")
    back_up(cli)
    assert_refused(cli, "play that this campaign lacks", "copy", "--gm", "-o", "kept.json")
    cli("do", "copy", "-", stdin="note Fog\nnote Snow\n")
    assert_refused(cli, "play that this campaign lacks", "copy", "--gm", "-o", "kept.json")


@pytest.mark.parametrize("own", [["do", "saga", "note", "Sun"], ["import", "saga", "party.csv"]])
@pytest.mark.parametrize("first", ["", "note Mist\namend 2 text=Hail\n"])
def test_a_copy_that_went_its_own_way_long_ago_replaces_no_backup(cli, own, first):
    Path("party.csv").write_text("Name,Stealth\nOda,40\n")
    back_up(cli)
    cli("import", "copy", "kept.json")
    assert cli(*own).exit_code == 0
    back_up(cli)
    assert cli("do", "copy", "-", stdin=first + "note Fog\n" * 250).exit_code == 0
    assert_refused(cli, "play that this campaign lacks", "copy", "--gm", "-o", "kept.json")


def test_a_damaged_backup_is_kept(cli):
    back_up(cli)
    Path("kept.json").write_text(Path("kept.json").read_text()[:-20])
    assert_refused(cli, "cannot read", "saga", "--gm", "-o", "kept.json")


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.html", "html"), ("A.HTM", "html"), ("a.csv", "csv"), ("a.txt", "discord"), ("a.json", "backup"), ("a", "md")],
)
def test_the_ending_gives_the_format(cli, name, format):
    assert cli("export", "saga", "--gm", "-o", name).exit_code == 0
    assert Path(name).read_bytes() == cli("export", "saga", "--gm", "--format", format).stdout_bytes


def test_an_unknown_ending_needs_a_format(cli):
    assert_refused(cli, "no format ends in .pdf", "saga", "-o", "a.pdf")
    assert cli("export", "saga", "--format", "csv", "-o", "a.pdf").exit_code == 0


def test_a_dash_prints(cli):
    assert "Rain" in cli("export", "saga", "-o", "-").stdout and not Path("-").exists()


@posix
@pytest.mark.parametrize(("options", "mode"), [([], 0o644), (["--gm"], 0o600)])
def test_a_file_keeps_its_mode_unless_it_gains_secrets(cli, options, mode):
    Path("a.md").write_text("old")
    Path("a.md").chmod(0o644)
    cli("export", "saga", *options, "-o", "a.md")
    assert "Rain" in Path("a.md").read_text() and stat.S_IMODE(Path("a.md").stat().st_mode) == mode
