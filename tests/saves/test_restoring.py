"""`factorum check` and `factorum restore`."""

import json
import random
import shutil

import pytest

from factorum_saves.store import backups, check, format, restore
from factorum_saves.store.inbox import Inbox

HARMS = {
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "emptied": lambda path: path.write_bytes(b""),
    "an empty database": lambda path: path.write_bytes(b"{}"),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b'"day":0', b'"day":9', 1)),
    "missing": lambda path: path.unlink(),
}


@pytest.fixture
def played(campaign):
    """With two closed log files, backup 1 at a mission's start, and play since."""
    campaign.script([*(f"note n{number}" for number in range(720)), "mission start"])
    campaign.run("character Vex")
    return campaign


def whole(campaign):
    snapshot = campaign.read()
    return snapshot.history, list(snapshot.log())


def place(campaign, which):
    closed = campaign.read().head.closed[1]
    return (
        campaign.folder
        / {
            "head": format.HEAD,
            "log": f"log/{closed}",
            "spare": backups.SPARE,
            "copy": backups.LOG / closed,
        }[which]
    )


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("which", ["head", "log", "spare", "copy"])
def test_any_one_damaged_file_is_named_and_mended_without_loss(played, cli, contents, which, harm):
    before, path = whole(played), place(played, which)
    HARMS[harm](path)
    harmed = contents(played.folder)
    result = cli("check", "saga")
    assert result.exit_code == 1
    assert f"{path} is " in result.stderr and "1 damaged file;" in result.stderr
    assert contents(played.folder) == harmed

    assert cli("restore", "saga", "latest").exit_code == 0
    assert whole(played) == before
    assert cli("check", "saga").exit_code == 0
    assert list(contents(played.folder / "damaged").values()) == ([harmed[path]] if harm != "missing" else [])


@pytest.mark.parametrize("which", ["head", "log"])
def test_any_changed_byte_is_found(played, which):
    path, dice = place(played, which), random.Random(1)
    sound = path.read_bytes()
    for at in [*range(22), *range(40, 45), *dice.sample(range(45, len(sound)), 20), len(sound) - 1]:
        path.write_bytes(sound[:at] + bytes([sound[at] ^ dice.choice([1, 2, 128])]) + sound[at + 1 :])
        assert [each.path for each in check.check(played.folder).damaged] == [path], at


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_campaign_is_not_opened_or_overwritten(played, cli, contents, harm):
    HARMS[harm](played.folder / format.HEAD)
    before = contents(played.folder)
    for words in (["show", "saga"], ["do", "saga", "note", "x"], ["new", "saga"]):
        assert cli(*words).exit_code == 1
    assert "factorum restore" in cli("show", "saga").stderr
    assert "722 commands" in cli("restore", "saga").stdout
    assert contents(played.folder) == before


@pytest.mark.parametrize("head_lost", [False, True])
def test_a_newer_format_is_refused_untouched(played, cli, contents, head_lost):
    for name in (format.HEAD, backups.SPARE):
        (played.folder / name).write_text(json.dumps({"campaign": {"1": {"format": format.FORMAT + 1}, "2": {}}}))
    if head_lost:
        (played.folder / format.HEAD).unlink()
    before = contents(played.folder)
    calls = [["restore", "saga"], ["restore", "saga", "1"], ["restore", "saga", "latest"], ["check", "saga"]]
    for words in calls if head_lost else [*calls, ["show", "saga"], ["do", "saga", "note", "x"]]:
        result = cli(*words)
        assert result.exit_code == 1 and "newer Factorum" in result.stderr
    assert contents(played.folder) == before


def test_listing_changes_nothing(played, cli, contents):
    before = contents(played.folder)
    latest, first, hint = cli("restore", "saga").stdout.splitlines()
    assert latest.startswith("latest") and latest.endswith("722 commands")
    assert first.split()[0] == "1" and "mission start" in first and first.endswith("721 commands")
    assert "factorum restore saga BACKUP" in hint
    assert "Nothing is damaged" in cli("restore", "saga", "latest").stdout
    assert contents(played.folder) == before


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_can_be_taken_back(played, cli, damaged):
    for _ in range(2):
        played.script(["give Vex solars=+1"] * 150)
    before = whole(played)
    if damaged:
        HARMS["cut"](played.folder / format.HEAD)
    assert "kept as backup 4" in cli("restore", "saga", "1").stdout
    assert not played.read().state.characters
    assert "Undid" in played.run("undo").notice
    played.script(["note elsewhere"] * 300)
    assert cli("restore", "saga", "4").exit_code == 0
    assert whole(played) == before


def test_a_young_campaign_has_something_to_restore(campaign, cli):
    campaign.run("character Vex")
    HARMS["cut"](campaign.folder / format.HEAD)
    assert cli("restore", "saga", "latest").exit_code == 0
    assert campaign.read().state.characters[0].name == "Vex"


def test_with_head_and_spare_both_lost_latest_is_the_newest_backup(played, cli):
    for path in (place(played, "head"), place(played, "spare")):
        HARMS["cut"](path)
    shutil.rmtree(played.folder / format.LOG)
    assert "Restored backup 1, with 721 commands" in cli("restore", "saga", "latest").stdout
    assert len(whole(played)[1]) == 721
    assert cli("check", "saga").exit_code == 0


def test_a_log_file_lost_with_its_copy_leaves_a_marked_gap(played, cli):
    state, texts = played.read().state, [entry.text for entry in played.read().log()]
    HARMS["cut"](place(played, "log"))
    HARMS["altered"](place(played, "copy"))
    assert "its entries are lost" in cli("restore", "saga", "latest").stdout
    assert [entry.text for entry in played.read().log()] == [*texts[:250], restore.GAP, *texts[500:]]
    assert played.read().state == state
    assert cli("check", "saga").exit_code == 0


def test_a_damaged_log_file_is_never_copied(played):
    HARMS["altered"](place(played, "log"))
    place(played, "copy").unlink()
    played.run("mission end")
    assert not place(played, "copy").exists()


def test_a_damaged_backup_is_found_refused_and_set_aside(played, cli):
    (backup,) = backups.listed(played.folder)
    HARMS["cut"](backup.path)
    assert backup.path.name in cli("check", "saga").stderr
    assert "itself damaged" in cli("restore", "saga", "1").stderr
    assert cli("restore", "saga", "latest").exit_code == cli("check", "saga").exit_code == 0


def test_a_damaged_inbox_is_found_and_set_aside(campaign, cli):
    Inbox(campaign.folder).file.path.write_text("{")
    assert "inbox.json" in cli("check", "saga").stderr
    assert cli("restore", "saga", "latest").exit_code == cli("check", "saga").exit_code == 0


@pytest.mark.parametrize("name", ["7", "0", "", "../campaign.json"])
def test_an_unknown_backup_is_refused(campaign, cli, name):
    result = cli("restore", "saga", name)
    assert result.exit_code == 1 and "there is no backup" in result.stderr


def test_with_nothing_sound_nothing_is_touched(campaign, cli, contents):
    for name in (format.HEAD, backups.SPARE):
        HARMS["cut"](campaign.folder / name)
    before = contents(campaign.folder)
    result = cli("restore", "saga", "latest")
    assert result.exit_code == 1 and "no sound backup" in result.stderr
    assert contents(campaign.folder) == before
