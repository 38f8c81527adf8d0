"""Listening on a port, and running the site there with uvicorn."""

import asyncio
import errno
import logging
import os
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted
from factorum_web import limits
from factorum_web.app import Site

SPARE_PORTS = 10
BUSY = b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 22\r\nConnection: close\r\n\r\nToo many connections.\n"


class LimitedProtocol(H11Protocol):
    """HTTP with limits that uvicorn lacks: on connections that have sent no request, and on the wait for one."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_request()
        if len(self.connections) > limits.CONNECTIONS:
            transport.write(BUSY)
            transport.close()

    def on_response_complete(self) -> None:
        self._wait_for_request()
        super().on_response_complete()

    def _wait_for_request(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        is_http = self in self.connections  # and has not become a WebSocket
        if is_http and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()


def listen(hosts: Sequence[str], port: int, *, or_later: bool = False) -> list[socket.socket]:
    """Listen on one port of each host. With `or_later`, a port that is in use gives way to one of the next few."""
    last = port + SPARE_PORTS if or_later else port
    if not all(hosts):  # which the system would take for every address
        raise Refusal("the host is empty; 0.0.0.0 listens on every address")
    while True:
        listeners: list[socket.socket] = []
        try:
            for host in hosts:
                family = socket.AF_INET6 if ":" in host else socket.AF_INET
                listeners.append(socket.create_server((host, port), family=family))
            return listeners
        except (OSError, TypeError) as error:  # the second, for a name that no host could have
            for listener in listeners:
                listener.close()
            in_use = getattr(error, "errno", None) == errno.EADDRINUSE
            if not in_use or port == last:
                cause = "another program is using it" if in_use else "it is not this machine's to use"
                raise Refusal(f"cannot listen on {quoted(host)}, port {port}: {cause}") from None
        port += 1


def _stop_when_closed(descriptor: int, server: uvicorn.Server) -> None:
    """Stop the server when a pipe closes, as it does on every system however its other end dies."""
    with suppress(OSError):
        while os.read(descriptor, 1024):
            pass
    server.should_exit = True


async def _serve(site: Site, server: uvicorn.Server, listeners: list[socket.socket]) -> None:
    """Run the server and the watcher until either ends, so that a crash leaves no page that only looks live."""
    tasks: list[asyncio.Task[Any]] = [
        asyncio.create_task(site.open_pages.watch()),
        asyncio.create_task(server.serve(listeners)),
    ]
    await next(asyncio.as_completed(tasks))


def run(site: Site, listeners: list[socket.socket], *, until_closed: int | None = None) -> None:
    """Serve until interrupted, or until the file descriptor `until_closed` reaches its end."""
    logging.disable()  # a request's address holds a link; the site reports its own crashes
    for listener in listeners:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on listeners of its own
    config = uvicorn.Config(
        site,
        interface="asgi3",
        http=LimitedProtocol,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        h11_max_incomplete_event_size=limits.REQUEST_BYTES,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    if until_closed is not None:
        threading.Thread(target=_stop_when_closed, args=(until_closed, server), daemon=True).start()
    # Windows' default loop stops listening for good if one connection is reset before it is accepted.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(site, server, listeners))
