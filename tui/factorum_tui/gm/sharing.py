"""Whether the dashboard's campaign is shared with browsers. The server is started by a function that it is handed."""

import threading
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Protocol

from factorum_core.model.errors import Refusal
from factorum_saves.store.preferences import Network

DIED = "the server has stopped"


class InvitationLike(Protocol):
    @property
    def holder(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def link(self) -> str: ...
    @property
    def code(self) -> Sequence[str]:
        """The lines of the link's QR code."""


class Server(Protocol):
    is_own: bool  # the dashboard started it, and did not find it running
    table_address: str

    @property
    def running(self) -> bool: ...
    @property
    def public_address(self) -> str: ...
    def check_address(self, base: str) -> object: ...
    def remember(self, base: str) -> None: ...
    def invitations(self, base: str) -> Sequence[InvitationLike]: ...
    def cautions(self, base: str) -> Sequence[str]: ...
    def short_link(self, base: str) -> str: ...
    def revoke(self, holder: str) -> None: ...
    def stop(self) -> None: ...


StartServer = Callable[[str], Server]
"""A function that takes a campaign's name, and returns once its server is listening."""

ListNetworks = Callable[[], Sequence[Network]]
"""A function that lists this machine's networks, starting with the one that a new server would use."""


class Status(Enum):
    STARTING = auto()
    SHARED = auto()
    FAILED = auto()


class Share:
    """One attempt to share a campaign. The server starts in a thread, so that keys are not kept waiting."""

    def __init__(self, start: StartServer, name: str, *, at_table: bool = False) -> None:
        self.server: Server | None = None
        self.at_table = at_table  # the GM wants the links on the table's network, though there is a public address
        self._refusal = ""
        self._stopped = False
        self._lock = threading.Lock()
        self.starter = threading.Thread(target=self._start, args=(start, name), daemon=True)
        self.starter.start()

    def _start(self, start: StartServer, name: str) -> None:
        try:
            server = start(name)
        except (Refusal, OSError) as error:
            self._refusal = str(error) or DIED
            return
        with self._lock:
            if self._stopped:
                server.stop()
            else:
                self.server = server

    @property
    def status(self) -> Status:
        if self.server:
            return Status.SHARED if self.server.running else Status.FAILED
        return Status.FAILED if self._refusal else Status.STARTING

    @property
    def trouble(self) -> str:
        """Why sharing has failed."""
        return self._refusal or DIED

    def stop(self) -> None:
        """A server that is still starting is stopped as soon as it has started."""
        with self._lock:
            self._stopped = True
            if self.server:
                self.server.stop()
