"""The site: which address gives which page, and what is refused. Every address but the styles' begins with a link."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import PurePosixPath

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, SHORT_DIGITS, Holder
from factorum_web import guard, limits, pages, visits
from factorum_web.live import ENDED, Campaigns, OpenPages
from factorum_web.pages import FORM, PAGES, PageKey
from factorum_web.visits import Visit

NO_LINK = "This link opens nothing. It may be mistyped, or ended. Ask your GM for a new one."
TOO_LARGE = f"A request can be at most {limits.REQUEST_BYTES:,} bytes long."
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
SHORT_LINK = re.compile(f"[0-9]{{{SHORT_DIGITS}}}")
MOST_DIGITS = 6  # of a page's number


def _page(holder: Holder, name: str, query: QueryParams) -> PageKey | None:
    if holder == DISPLAY:
        return PageKey(holder, DISPLAY) if name in ("", DISPLAY) else None
    name, number = name or PAGES[0], query.get("n", "0")
    if name in (*PAGES, FORM) and number.isdecimal() and len(number) <= MOST_DIGITS:
        return PageKey(holder, name, int(number))
    return None


def _root(scope: Scope) -> str:
    """The way from a request's address up to the site's own, which a proxy may have put under any path."""
    return "../" * int(scope["raw_path"].count(b"/") - 1)


def _lead_to(request: Request, token: str) -> Response:
    query = f"?{request.query_params}" if request.query_params else ""
    return visits.redirect(f"{_root(request.scope)}{token}/{query}")


async def _posted(request: Request) -> QueryParams:
    body = b""
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The form did not arrive whole. Send it again.") from None
    return QueryParams(body)


class Site:
    """An ASGI application. `report` is told of a crash, of which the browser learns nothing."""

    def __init__(self, campaigns: Campaigns, report: Callable[[Exception], None]) -> None:
        self._campaigns, self._report = campaigns, report
        self.open_pages = OpenPages(campaigns)
        routes = [
            Route("/static/{name}", self._static),
            Route("/{token}", self._without_slash),
            WebSocketRoute("/{token}/live", self._socket),
            Route("/{token}/live", self._poll),
            Route("/{token}/preview", self._preview),
            Route("/{token}/send", self._send, methods=["POST"]),
            Route("/{token}/send", self._reopen),
            Route("/{token}/{name:path}", self._show),
        ]
        self._router = Router(routes, redirect_slashes=False)
        pages.prepare()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # so that the router raises its refusals, rather than answering in its own words
        scope["path"] = scope["path"].lower()  # a remote or a phone's keyboard may give capitals
        checked_host = ""

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in guard.headers(checked_host).items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        try:
            checked_host = self._admit(HTTPConnection(scope))
            await self._router(scope, receive, send_guarded)
            return
        except HTTPException as refusal:
            status, message = refusal.status_code, NO_LINK if refusal.status_code == 404 else refusal.detail
        except Refusal as refusal:
            status, message = HTTPStatus.CONFLICT, str(refusal)
        except Exception as error:
            self._report(error)
            status, message = HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong inside Factorum. Tell the GM."
        if scope["type"] == "http":
            html = pages.render("refused", message=message, root=_root(scope))
            closing = {"Connection": "close"}  # so that the rest of a long body need not be read
            await HTMLResponse(html, status, closing)(scope, receive, send_guarded)
        else:
            await send({"type": "websocket.close"})

    def _admit(self, connection: HTTPConnection) -> str:
        """Refuse a request that is too long, or another site's. Gives its Host, if that was checked."""
        scope = connection.scope
        head = len(scope["path"]) + len(scope["query_string"]) + sum(len(b"".join(pair)) for pair in scope["headers"])
        if max(head, int(connection.headers.get("content-length", 0))) > limits.REQUEST_BYTES:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        if scope["path"].removeprefix("/static/") in pages.STATIC:  # which even the refusal of a Host needs
            return ""
        self._campaigns.refresh()
        origins = [origin for issued in self._campaigns.issued.values() for origin in issued.origins]
        if objection := guard.objection(connection, origins):
            raise HTTPException(HTTPStatus.FORBIDDEN, objection)
        return connection.headers["host"]

    def _find(self, connection: HTTPConnection, name: str) -> Visit | None:
        """The page of that name, if the request's link opens it."""
        opened, query = self._campaigns.opened_by(connection.path_params["token"]), connection.query_params
        return Visit(opened[0], page, query) if opened and (page := _page(opened[1], name, query)) else None

    def _visit(self, request: Request, name: str, missing: int = HTTPStatus.NOT_FOUND) -> Visit:
        if (visit := self._find(request, name)) is None:
            raise HTTPException(missing)
        if not self.open_pages.allows(request.path_params["token"]):
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, "This link is asking too fast. Wait a moment and reload.")
        return visit

    async def _static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in pages.STATIC:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        headers = {"Cache-Control": "max-age=31536000, immutable"}  # pages ask for it by its digest
        return Response(pages.STATIC[name], headers=headers, media_type=TYPES[PurePosixPath(name).suffix])

    async def _without_slash(self, request: Request) -> Response:
        token = request.path_params["token"]
        if not SHORT_LINK.fullmatch(token):
            self._visit(request, "")
        elif not (token := await self._campaigns.try_short_link(token)):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return _lead_to(request, token)

    async def _show(self, request: Request) -> Response:
        if SHORT_LINK.fullmatch(request.path_params["token"]):
            return await self._without_slash(request)
        name = request.path_params["name"]
        if name.isalpha() and self._find(request, name) is None:  # the link may be good, though the page is not
            self._visit(request, "")
            return visits.redirect("./")
        return visits.show(self._visit(request, name))

    async def _preview(self, request: Request) -> Response:
        return visits.preview(self._visit(request, FORM))

    async def _send(self, request: Request) -> Response:
        self._visit(request, FORM)
        posted = await _posted(request)
        self._campaigns.refresh()  # the link may have been revoked while the body arrived
        return await visits.send(self._visit(request, FORM), posted)

    async def _reopen(self, request: Request) -> Response:
        """Lead home a browser that has put a refused form to sleep, and comes back to its address without it."""
        self._visit(request, FORM)
        return visits.redirect("./")

    async def _poll(self, request: Request) -> Response:
        """Update a page that has no WebSocket. An ended link is Gone, since a proxy may have a Not Found of its own."""
        live, page, query = self._visit(request, request.query_params.get("page", ""), HTTPStatus.GONE)
        if pages.is_outdated(query.get("version", "")):  # it loads itself afresh, as for an ended link
            raise HTTPException(HTTPStatus.GONE)
        content = live.content(page)
        return PlainTextResponse("" if content.version == query.get("version") else content.as_update())

    async def _socket(self, socket: WebSocket) -> None:
        """Accept a WebSocket even without a link, since only so can a page that slept learn that its link has ended."""
        token, query = socket.path_params["token"], socket.query_params
        visit = self._find(socket, query.get("page", ""))
        await socket.accept()
        code = ENDED
        if visit and not pages.is_outdated(query.get("version", "")):
            code = await self.open_pages.keep_updated(socket, token, visit.page, query.get("version", ""))
        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has closed it already
            await socket.close(code)
