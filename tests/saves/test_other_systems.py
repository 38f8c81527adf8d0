"""The calls that make a write last on macOS and Windows, against stand-ins for those systems."""

import ctypes
import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from factorum_saves.store import files
from factorum_saves.store.errors import SaveError, explained

F_FULLFSYNC = 51


@pytest.fixture
def macos(monkeypatch):
    """`macos(call)` makes `call` the system's fcntl."""
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
    return lambda call: monkeypatch.setattr(fcntl, "fcntl", call)


@pytest.fixture
def windows(monkeypatch):
    """`windows(call)` makes `call` the system's MoveFileExW. If it fails, the file is locked."""

    def win_error(code):
        error = PermissionError(errno.EACCES, "Access is denied.")
        error.winerror = code
        return error

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "WinError", win_error, raising=False)
    monkeypatch.setattr(ctypes, "get_last_error", lambda: 5, raising=False)
    return lambda call: monkeypatch.setattr(
        ctypes, "WinDLL", lambda *_, **__: SimpleNamespace(MoveFileExW=call), raising=False
    )


def failing(code):
    def call(*_):
        raise OSError(code, os.strerror(code))

    return call


def test_macos_flushes_the_drive_for_the_file_and_its_folder(macos, tmp_path):
    calls = []
    macos(lambda handle, what: calls.append((os.fstat(handle).st_ino, what)))
    files.write(tmp_path / "save", b"new")
    assert calls == [(path.stat().st_ino, F_FULLFSYNC) for path in (tmp_path / "save", tmp_path)]


def test_macos_makes_do_with_fsync_only_where_a_drive_offers_no_more(macos, tmp_path):
    macos(failing(errno.ENOTSUP))
    files.write(tmp_path / "save", b"old")
    macos(failing(errno.EIO))
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        files.write(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"old"


def test_windows_writes_every_rename_through(windows, home):
    moves = {}

    def move(source, target, flags):
        moves[Path(target).name] = flags
        return Path(source).replace(target)

    windows(move)
    home.create("saga")
    assert moves == {"campaign.json": 0x9, "latest.json": 0x9, "saga": 0x9}


def test_a_locked_file_is_named_and_its_draft_is_not(windows, tmp_path):
    windows(lambda *_: 0)
    with pytest.raises(SaveError, match=r"another program may have the file open \(.*saga\.csv\)$"), explained("write"):
        files.put(tmp_path / "saga.csv", b"new")
    assert not list(tmp_path.iterdir())
