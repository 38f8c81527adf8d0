"""`factorum check` and `factorum restore`."""

import json
import random
import re
import shutil

import pytest
from msgspec import structs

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
    """All but the count of public steps, which a restore never winds back."""
    snapshot = campaign.read()
    return structs.replace(snapshot.history, serial=0), list(snapshot.log())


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
    assert "marks a gap" in cli("restore", "saga", "latest").stdout
    assert [entry.text for entry in played.read().log()] == [*texts[:250], restore.GAP, *texts[500:]]
    assert played.read().state == state
    assert cli("check", "saga").exit_code == 0


@pytest.mark.parametrize("returns_as", ["log", "copy"])
def test_a_log_file_that_was_only_late_is_read_once_it_is_back(played, cli, returns_as):
    log, paths = list(played.read().log()), {which: place(played, which) for which in ("log", "copy")}
    late = paths["log"].read_bytes()
    for path in paths.values():
        path.unlink()
    cli("restore", "saga", "latest")
    played.run("note Meanwhile")
    assert cli("check", "saga").exit_code == 0
    paths[returns_as].write_bytes(late)
    if returns_as == "copy":
        assert "Mended" in cli("restore", "saga", "latest").stdout
    played.run("undo")
    assert list(played.read().log()) == log
    assert [path.read_bytes() for path in paths.values()] == [late, late]


@pytest.fixture(params=["older", "another line of play"])
def newer(played, request):
    """The play that the spare alone holds, once another `campaign.json` has been put in the head's place."""
    head, spare = place(played, "head"), place(played, "spare")
    put_back = start = head.read_bytes()
    if request.param != "older":
        played.script(["note Elsewhere"] * 5)
        put_back = head.read_bytes()
        for path in (head, spare):
            path.write_bytes(start)
    played.script(["note Newer"] * (300 if request.param == "older" else 2))
    play = whole(played)
    head.write_bytes(put_back)
    return play


def test_the_next_command_keeps_the_play_that_a_head_put_back_lacks_and_says_so(played, cli, newer):
    checked = cli("check", "saga")
    assert checked.exit_code == 1 and "older copy" in checked.stderr
    (number,) = re.findall(r"factorum restore saga (\d+)", cli("do", "saga", "note", "Onwards").output)
    assert not played.run("note Again").notice and cli("check", "saga").exit_code == 0
    for _ in range(3 * backups.KEEP_AT_MOST):
        backups.take(played.folder, place(played, "head"), [], backups.Occasion.ROUTINE)
    assert cli("restore", "saga", number).exit_code == 0
    assert whole(played) == newer


@pytest.mark.parametrize("backup", ["latest", "1"])
def test_a_restore_keeps_both_the_head_that_was_put_back_and_the_newer_play(played, cli, newer, backup):
    both = {place(played, which).read_bytes() for which in ("head", "spare")}
    assert cli("restore", "saga", backup).exit_code == cli("check", "saga").exit_code == 0
    assert both <= {path.read_bytes() for path in played.folder.rglob("*.json")}
    assert (whole(played) == newer) == (backup == "latest")


@pytest.mark.parametrize("lines", [["note a"], ["undo"], ["undo", "note b"], ["amend 722 name=Mira"], ["note a"] * 300])
def test_a_spare_that_is_only_behind_raises_no_alarm(played, cli, lines):
    spare = place(played, "spare")
    behind = spare.read_bytes()
    played.script(lines)
    spare.write_bytes(behind)
    assert cli("check", "saga").exit_code == 0
    assert not played.run("note Onwards").notice


def test_what_other_programs_leave_in_the_folders_is_no_damage_and_is_left_alone(played, cli):
    log = place(played, "log").name
    names = ["desktop.ini", "Thumbs.db", ".DS_Store", f"._{log}", f"Copy of {log}", f".syncthing.{log}.tmp"]
    strays = [played.folder / folder / name for folder in ("", "log", "backups", "backups/log") for name in names]
    for path in strays:
        path.write_text("[.ShellClassInfo]")
    played.script(["note Onwards"] * 300)
    assert cli("check", "saga").exit_code == 0
    assert "Nothing is damaged" in cli("restore", "saga", "latest").stdout
    assert all(path.exists() for path in strays)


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
