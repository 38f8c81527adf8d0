import errno
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import filelock
import pytest

from benchmarks.durability import failing
from factorum_core.common.proposals import Proposed
from factorum_core.model.errors import ChangedMeanwhile, Refusal
from factorum_saves.store import files, format
from factorum_saves.store.campaign import MAX_SCRIPT_LINES, Campaign
from factorum_saves.store.errors import Gone, SaveError
from factorum_saves.store.inbox import Inbox

NOTES = [f"note n{number}" for number in range(800)]
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and open files that can be removed")


def test_a_refused_script_changes_no_file(campaign, contents):
    before = contents(campaign.folder)
    with pytest.raises(Refusal, match="line 801"):
        campaign.script([*NOTES, "mission end"])
    assert contents(campaign.folder) == before


def test_a_script_has_a_limit(campaign):
    with pytest.raises(Refusal, match="at most 200,000 lines"):
        campaign.script(["note x"] * (MAX_SCRIPT_LINES + 1))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_full_or_read_only_disk_is_one_line(campaign, cli, contents, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    before = contents(campaign.folder)
    monkeypatch.setattr(files, "open", refuse, raising=False)
    result = cli("do", "saga", "character", "Vex")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"factorum: could not save, so nothing was changed: {os.strerror(code)}\n"
    assert contents(campaign.folder) == before
    assert cli("show", "saga").exit_code == cli("check", "saga").exit_code == 0


def test_a_script_that_fills_the_disk_gives_the_room_back(campaign, contents, no_room):
    campaign.script(NOTES[:500])
    before = contents(campaign.folder / format.LOG)
    with no_room(format.HEAD), pytest.raises(SaveError):
        campaign.script(NOTES)
    assert contents(campaign.folder / format.LOG) == before != {}


def test_a_failed_backup_does_not_disown_a_saved_command(campaign, cli, no_room):
    with no_room("backups"):
        result = cli("do", "saga", "mission", "start")
    assert result.exit_code == 0
    assert "Saved, but not backed up: No space left" in result.stdout
    assert campaign.read().state.phase == "mission"


@pytest.mark.parametrize(("code", "warned"), [(errno.EIO, True), (errno.EINVAL, False)])
@posix
def test_a_folder_that_will_not_sync(campaign, monkeypatch, code, warned):
    def fsync(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    assert ("the disk did not confirm" in campaign.run("character Vex").notice) == warned
    assert campaign.read().state.characters


@posix
def test_all_is_synced_before_the_head_names_it_and_the_head_before_the_answer(campaign, monkeypatch):
    """No kill can show this, since only a power cut loses what is unsynced."""
    events, replace = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda handle: events.append(("sync", os.fstat(handle).st_ino)))
    monkeypatch.setattr(
        os, "replace", lambda old, new: (events.append(("rename", old.stat().st_ino)), replace(old, new))
    )
    campaign.script(NOTES[:450])
    (closed,) = (campaign.folder / format.LOG).iterdir()
    head = campaign.folder / format.HEAD
    wanted = [
        *[("sync", closed), ("rename", closed), ("sync", closed.parent)],
        *[("sync", head), ("rename", head), ("sync", head.parent)],
    ]
    assert events[1:7] == [(call, path.stat().st_ino) for call, path in wanted]


def test_a_removed_folder_is_not_remade(campaign):
    shutil.rmtree(campaign.folder)
    for attempt in (
        campaign.read,
        lambda: campaign.run("note x"),
        lambda: Inbox(campaign.folder).propose(Proposed("v", "x"), "V", ""),
    ):
        with pytest.raises(Gone):
            attempt()
    assert not campaign.folder.exists()


@posix
def test_a_folder_removed_in_mid_command_is_not_remade(campaign):
    campaign.script(["dynasty profit=40"])
    campaign.roller = lambda sides: shutil.rmtree(campaign.folder) or 1
    with pytest.raises(SaveError, match="nothing was changed"):
        campaign.script(["acquire Guns", *NOTES])
    assert not campaign.folder.exists()


@posix
def test_a_writer_that_waited_does_not_write_to_a_new_campaign_of_the_same_name(home, campaign, monkeypatch):
    def replaced_meanwhile(handle, blocking):
        monkeypatch.setattr(filelock, "lock_descriptor", real)
        shutil.rmtree(campaign.folder)
        home.create("saga")
        return True

    real = filelock.lock_descriptor
    monkeypatch.setattr(filelock, "lock_descriptor", replaced_meanwhile)
    with pytest.raises(Gone):
        campaign.run("character Vex")
    assert not campaign.read().state.characters


def test_a_change_decided_on_a_save_that_has_since_been_replaced_is_refused(home, campaign, contents):
    campaign.run("character Vex solars=10")
    seen = campaign.read().version
    home.open("saga", by="Ana").run("give Vex solars=+1")
    inbox = Inbox(campaign.folder)
    inbox.propose(Proposed("v", "note Asked"), "Vex", "A note", "key")
    before = contents(campaign.folder)
    for commit in (
        partial(campaign.run, "give Vex solars=-10"),
        partial(campaign.run, "undo"),
        partial(campaign.batch, ["give Vex solars=-10"]),
        partial(inbox.accept, campaign, "key", ["note Asked"], changed=False),
        partial(inbox.accept_together, campaign, ["key"], ["note Asked"]),
    ):
        with pytest.raises(ChangedMeanwhile):
            commit(seen=seen)
    assert contents(campaign.folder) == before
    assert campaign.run("give Vex solars=-10", seen=campaign.read().version).entries


def test_a_stuck_writer_holds_up_writers_for_a_while_and_readers_never(campaign, monkeypatch):
    monkeypatch.setattr(files, "LOCK_PATIENCE", 0)
    with files.locked(campaign.folder), ThreadPoolExecutor() as elsewhere:
        assert campaign.read().state.title == "saga"
        with pytest.raises(SaveError, match="another program"):
            elsewhere.submit(campaign.run, "note x").result()
    assert campaign.run("note x").entries


def test_the_next_write_clears_a_killed_writers_drafts_and_no_others(campaign):
    campaign.script(NOTES)
    for folder in ("log", "backups", "backups/log"):
        (campaign.folder / folder / ".any.json.0.tmp").touch()
    for name in (".campaign.json.0.tmp", ".inbox.json.0.tmp"):
        (campaign.folder / name).touch()
    campaign.run("note x")
    left = {path.parent.name for path in campaign.folder.rglob(".[ac]*.tmp")}
    assert left == {"log"}, "only a write that closes a log file looks through the logs"
    campaign.script(NOTES)
    assert [path.name for path in campaign.folder.rglob("*.tmp")] == [".inbox.json.0.tmp"]


@posix
@pytest.mark.parametrize("umask", [0o000, 0o022, 0o777])
def test_files_and_folders_are_private_whatever_the_umask(home, cli, umask):
    old = os.umask(umask)
    try:
        campaign = home.create("saga")
        campaign.script([*NOTES, "mission start"])
        Inbox(campaign.folder).propose(Proposed("v", "declare worship who=Vex"), "Vex", "Worship")
        (campaign.folder / format.HEAD).write_text("")
        assert cli("restore", "saga", "1").exit_code == 0
    finally:
        os.umask(old)
    for path in (home.path, *home.path.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path


@pytest.mark.parametrize(
    "name",
    ["", ".", "..", "../x", "a/b", "a\\b", "/x", "C:x", ".draft", "x.", "NUL", "com1.txt", "a\0b", "a\nb", "x" * 61],
)
def test_a_name_is_never_a_path(home, name):
    for attempt in (home.create, home.open):
        with pytest.raises(Refusal, match="name"):
            attempt(name)
    assert not home.path.exists()


@pytest.mark.parametrize("name", ["lock", "backups", "~", "Æthel's saga", "𝔵" * 60])
def test_odd_names_are_plain_folders(home, name):
    home.create(name).run("note x")
    assert home.names() == [name]
    with pytest.raises(Refusal, match="already"):
        home.create(name.upper())


def test_a_new_campaign_exists_whole_or_not_at_all(home):
    home.make()
    for step in range(100):
        with failing(step, errno.ENOSPC, lasting=False) as failed:
            try:
                made = bool(home.create(f"c{step}"))
            except SaveError:
                made = False
        assert (f"c{step}" in home.names()) == made
        if made:
            assert home.open(f"c{step}").read().state.title == f"c{step}"
        if not failed:
            break
    assert step > 10 and not failed


def test_a_save_of_ones_own_is_not_read_back_unless_another_has_followed_it(campaign):
    campaign.run("character Vex")
    own, on_disk = campaign.read_after_edit(), campaign.read()
    assert (own.head, own.version) == (on_disk.head, on_disk.version)
    campaign.run("character Mira")
    Campaign(campaign.folder).run("character Orl")
    assert [who.name for who in campaign.read_after_edit().state.characters] == ["Vex", "Mira", "Orl"]


@pytest.mark.parametrize("names", [["../" * 8 + ".json"], ["0" * 24 + ".json" + "0" * 24 + ".json"], ["x"]])
def test_a_head_whose_log_files_are_misnamed_is_refused(campaign, names):
    head = campaign.read().head
    head.closed = names
    format.put_stored(campaign.folder / format.HEAD, head)
    with pytest.raises(Refusal, match="is altered"):
        campaign.read()
