import errno
import os
from contextlib import contextmanager

import pytest

from factorum_saves.store import files


@pytest.fixture
def contents():
    """Every file under a folder, to show that nothing was touched."""
    return lambda folder: {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def no_room(monkeypatch):
    """`with no_room("inbox.json"):` fills the disk for the file, or the folder, of that name."""

    @contextmanager
    def filled(part):
        real = files.put

        def put(path, data):
            if part in path.parts[-2:]:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            real(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(files, "put", put)
            yield

    return filled
