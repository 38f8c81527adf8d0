"""Following the campaigns and their links, and keeping open pages up to date over WebSockets."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, Holder, Issued, LinkIndex
from factorum_saves.players import Feed
from factorum_web import limits, pages
from factorum_web.pages import Content, PageKey

INTERVAL = 0.025  # seconds between looks at the saves, while a page is open
MOST_CACHED = 100  # pages drawn from one save
ENDED, BUSY = 4404, 4429  # why a WebSocket was closed; the pages' script knows the first
TRY_AGAIN = 1013
CLASH = "Two campaigns have this link, so it opens neither. Tell the GM."


class Live:
    """One campaign as it now is. A page is drawn once for each save, however many browsers have it open."""

    def __init__(self, feed: Feed) -> None:
        feed.catch_up()
        self.feed, self._stamp = feed, feed.stamp()
        self.reading = feed.reading()
        self._stale = False  # the save cannot be read, so the last reading stays up and is marked
        self._drawn: dict[PageKey, Content] = {}

    def refresh(self) -> bool:
        """Read the save again if it has changed. Gives whether it had."""
        stamp = self.feed.stamp()
        if stamp == self._stamp and not self._stale:
            return False
        try:
            self.reading, self._stale = self.feed.reading(), False
        except Refusal:
            if self._stale:
                return False
            self._stale = True
        self._stamp, self._drawn = stamp, {}
        return True

    def content(self, page: PageKey) -> Content:
        if page not in self._drawn:
            if len(self._drawn) >= MOST_CACHED:
                self._drawn.clear()
            self._drawn[page] = pages.content(self.reading, page, stale=self._stale)
        return self._drawn[page]


class Campaigns:
    """What a server serves: the campaign named `only`, or else all. Each is first read when a link asks for it."""

    def __init__(self, only: str | None, warn: Callable[[str], None]) -> None:
        self._only, self._warn = only, warn
        self._index = LinkIndex()
        self._lives: dict[str, Live] = {}
        self._clashes: set[str] = set()
        self.changed = asyncio.Event()
        self._warn_of_clashes()

    @property
    def issued(self) -> dict[str, Issued]:
        return {name: issued for name, issued in self._index.issued.items() if self._only in (None, name)}

    def _warn_of_clashes(self) -> None:
        before, self._clashes = self._clashes, set(filter(None, map(self._index.clash, self.issued)))
        for clash in self._clashes - before:
            self._warn(clash)

    def refresh(self) -> None:
        if relinked := self._index.refresh():
            self._lives = {name: live for name, live in self._lives.items() if name in self._index.issued}
            self._warn_of_clashes()
        if sum(live.refresh() for live in self._lives.values()) or relinked:
            self.changed.set()
            self.changed = asyncio.Event()

    def opened_by(self, token: str) -> tuple[Live, Holder] | None:
        """What a link opens. A removed character's opens nothing, since the GM could not name it to revoke it."""
        owners = self._index.owners(token)
        if not owners.keys() & self.issued:
            return None
        if len(owners) > 1:
            raise Refusal(CLASH)
        name, holder = owners.popitem()
        if name not in self._lives:
            self._lives[name] = Live(self._index.feed(name))
        live = self._lives[name]
        return (live, holder) if holder == DISPLAY or holder in live.reading.characters else None

    async def try_short_link(self, digits: str) -> str | None:
        """The token that these digits lead to. They count as a wrong try against every other short link."""
        tokens = []
        for name, issued in self.issued.items():
            if issued.short and issued.short.is_good:
                with suppress(Refusal):  # whose words would name the server's folders
                    tokens.append(await asyncio.to_thread(self._index.links(name).try_short_link, digits))
        return next(filter(None, tokens), None)


class OpenPages:
    """The pages that hold a WebSocket, and how fast each link is asking."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._open = Counter[str]()
        self._allowances = defaultdict[str, limits.Allowance](limits.Allowance)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL)
            if self._open.total():
                self._campaigns.refresh()

    def allows(self, token: str) -> bool:
        """Count one request against a link's rate."""
        return self._allowances[token].spend()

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
        while opened := self._campaigns.opened_by(token):
            changed, content = self._campaigns.changed, opened[0].content(page)
            if content.version != version:
                version = content.version
                await socket.send_text(content.as_update())
            await changed.wait()
        return ENDED

    async def _answer_pings(self, socket: WebSocket, token: str) -> int:
        """Echo the empty messages that the page's script sends, since it cannot see the protocol's own pings."""
        while (await socket.receive())["type"] == "websocket.receive" and self.allows(token):
            await socket.send_text("")
        return BUSY
