"""Which servers are running for this data folder. Each leaves a record, which counts while it holds a lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from factorum_saves.store import files
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home


class Listening(msgspec.Struct, frozen=True):
    campaign: str | None  # None for a server of every campaign
    host: str
    port: int

    def base(self, own_address: str) -> str:
        """The address of the site. `own_address` stands in for 0.0.0.0."""
        host = {"0.0.0.0": own_address, "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def _folder() -> Path:
    return Home().campaigns / ".servers"


def _lock(record: Path) -> FileLock:
    return FileLock(record.with_suffix(".lock"), blocking=False, mode=files.PRIVATE_FILE)


@contextmanager
def announced(listening: Listening) -> Iterator[None]:
    """Be found by `running`, until the block or the program ends."""
    record = _folder() / f"{os.urandom(8).hex()}.json"
    lock = _lock(record)
    running()
    with explained("start the server"):
        Home().make()
        files.make_folder(record.parent)
        lock.acquire()
        files.put(record, msgspec.json.encode(listening), synced=False)
    try:
        yield
    finally:
        lock.release()


def running() -> list[Listening]:
    """The servers that are running. The records of those that have ended are cleared away."""
    found = []
    for record in sorted(_folder().glob("*.json")):
        with suppress(OSError, msgspec.MsgspecError):
            try:
                with _lock(record):
                    record.unlink()
                record.with_suffix(".lock").unlink()
            except Timeout:
                found.append(msgspec.json.decode(record.read_bytes(), type=Listening))
    return found


def serving(name: str) -> Listening | None:
    return next((server for server in running() if server.campaign in (None, name)), None)
