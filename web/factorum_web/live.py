"""Following the save and the links, and keeping open pages up to date over WebSockets."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, Holder, Issued, Links
from factorum_saves.players import Feed
from factorum_web import limits, pages
from factorum_web.pages import Content, PageKey

INTERVAL = 0.025  # seconds between looks at the save, while a page is open
MOST_CACHED = 100  # pages drawn from one save
ENDED, BUSY = 4404, 4429  # why a WebSocket was closed; the pages' script knows both
TRY_AGAIN = 1013


class Live:
    """The campaign as it now is. A page is drawn once for each save, however many browsers have it open."""

    def __init__(self, feed: Feed, links: Links) -> None:
        self._feed, self._links = feed, links
        self._stamp, self._links_stamp = feed.stamp(), links.stamp()
        self.reading, self.issued = feed.reading(), links.read()
        self.stale = False  # the save cannot be read, so the last reading stays up and is marked
        self._drawn: dict[PageKey, Content] = {}
        self._changed = asyncio.Event()
        self._open = Counter[str]()
        self._allowances = defaultdict[str, limits.Allowance](limits.Allowance)

    def refresh(self) -> None:
        if self._follow_save() | self._follow_links():
            self._changed.set()
            self._changed = asyncio.Event()

    def _follow_save(self) -> bool:
        stamp = self._feed.stamp()
        if stamp == self._stamp and not self.stale:
            return False
        try:
            self.reading, self.stale = self._feed.reading(), False
        except Refusal:
            if self.stale:
                return False
            self.stale = True
        self._stamp, self._drawn = stamp, {}
        return True

    def _follow_links(self) -> bool:
        stamp = self._links.stamp()
        if stamp == self._links_stamp:
            return False
        try:
            self.issued, self._links_stamp = self._links.read(), stamp
        except Refusal:  # one may have been revoked, so none works until they can be read
            self.issued = Issued()
        return True

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL)
            if self._open.total():
                self.refresh()

    def holder(self, token: str) -> Holder | None:
        """Whose link this is. A removed character's opens nothing, since the GM could not name it to revoke it."""
        holder = self.issued.holder(token)
        return holder if holder == DISPLAY or holder in self.reading.characters else None

    def allows(self, token: str) -> bool:
        """Count one request against a link's rate."""
        return self._allowances[token].spend()

    def content(self, page: PageKey) -> Content:
        if page not in self._drawn:
            if len(self._drawn) >= MOST_CACHED:
                self._drawn.clear()
            self._drawn[page] = pages.content(self.reading, page, stale=self.stale)
        return self._drawn[page]

    async def keep_updated(self, socket: WebSocket, token: str, page: PageKey, version: str) -> int:
        """Keep a page that shows `version` up to date, for as long as it may stay open. Gives the closing code."""
        if self._open[token] >= limits.PAGES_A_LINK or self._open.total() >= limits.PAGES or not self.allows(token):
            return BUSY
        self._open[token] += 1
        tasks = [
            asyncio.create_task(self._send_changes(socket, token, page, version)),
            asyncio.create_task(self._answer_pings(socket, token)),
        ]
        try:
            with suppress(WebSocketDisconnect, Refusal):
                return await next(asyncio.as_completed(tasks))
            return TRY_AGAIN
        finally:
            self._open[token] -= 1
            for task in tasks:
                task.cancel()

    async def _send_changes(self, socket: WebSocket, token: str, page: PageKey, version: str) -> int:
        """Send the page whenever it differs, so that a change to secrets alone sends nothing."""
        while self.holder(token):
            changed, content = self._changed, self.content(page)
            if content.version != version:
                version = content.version
                await socket.send_text(f"{version}\n{content.html}")
            await changed.wait()
        return ENDED

    async def _answer_pings(self, socket: WebSocket, token: str) -> int:
        """Echo the empty messages that the page's script sends, since it cannot see the protocol's own pings."""
        while (await socket.receive())["type"] == "websocket.receive" and self.allows(token):
            await socket.send_text("")
        return BUSY
