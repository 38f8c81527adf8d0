"""The site: which address gives which page, and what is refused. Every address but the styles' begins with a link."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from factorum_core.model.errors import Refusal
from factorum_saves.links import DISPLAY, Holder, Links
from factorum_saves.players import Feed
from factorum_web import form, guard, limits, pages
from factorum_web.live import ENDED, Live
from factorum_web.pages import FORM, TABS, PageKey

NO_LINK = "This link opens nothing. It may be mistyped, or ended. Ask your GM for a new one."
TOO_LARGE = f"A request can be at most {limits.REQUEST_BYTES:,} bytes long."
OUTDATED = "nothing was sent, for you have proposed something since you opened this; press again if you still mean it"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
MOST_DIGITS = 6


def _html(template: str, status: int = HTTPStatus.OK, **values: Any) -> Response:
    return HTMLResponse(pages.render(template, **values), status, guard.HEADERS)


def _refused(status: int, message: str) -> Response:
    response = _html("refused", status, message=message)
    response.headers["Connection"] = "close"  # so that the rest of a long body need not be read
    return response


def _redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER, guard.HEADERS)


def _page(holder: Holder | None, name: str, query: QueryParams) -> PageKey | None:
    if holder == DISPLAY:
        return PageKey(holder, DISPLAY) if name in ("", DISPLAY) else None
    name, number = name or TABS[0], query.get("n", "0")
    if holder and name in (*TABS, FORM) and number.isdecimal() and len(number) <= MOST_DIGITS:
        return PageKey(holder, name, int(number))
    return None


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

    def __init__(self, feed: Feed, links: Links, report: Callable[[Exception], None]) -> None:
        self._feed, self.report = feed, report
        self.live = Live(feed, links)
        routes = [
            Route("/static/{name}", self._static),
            Route("/{token}", self._without_slash),
            WebSocketRoute("/{token}/live", self._socket),
            Route("/{token}/preview", self._preview),
            Route("/{token}/send", self._send, methods=["POST"]),
            Route("/{token}/{name:path}", self._show),
        ]
        self._router = Router(routes, redirect_slashes=False)
        pages.prepare()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self  # so that the router raises its refusals, rather than answering without our headers
        try:
            self._admit(HTTPConnection(scope))
            await self._router(scope, receive, send)
            return
        except HTTPException as refusal:
            response = _refused(refusal.status_code, NO_LINK if refusal.status_code == 404 else refusal.detail)
        except Refusal as refusal:
            response = _refused(HTTPStatus.CONFLICT, str(refusal))
        except Exception as error:
            self.report(error)
            response = _refused(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong inside Factorum. Tell the GM.")
        if scope["type"] == "http":
            await response(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    def _admit(self, connection: HTTPConnection) -> None:
        scope = connection.scope
        head = len(scope["path"]) + len(scope["query_string"]) + sum(len(b"".join(pair)) for pair in scope["headers"])
        if max(head, int(connection.headers.get("content-length", 0))) > limits.REQUEST_BYTES:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        self.live.refresh()
        if objection := guard.objection(connection, self.live.issued.origins):
            raise HTTPException(HTTPStatus.FORBIDDEN, objection)

    def _requested_page(self, request: Request, name: str) -> PageKey:
        """The page of that name, if the request's link opens it."""
        token = request.path_params["token"]
        page = _page(self.live.holder(token), name, request.query_params)
        if page is None:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        if not self.live.allows(token):
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, "This link is asking too fast. Wait a moment and reload.")
        return page

    async def _static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in pages.STATIC:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        headers = guard.HEADERS | {"Cache-Control": "max-age=31536000, immutable"}  # pages ask for it by its digest
        return Response(pages.STATIC[name], headers=headers, media_type=TYPES[PurePosixPath(name).suffix])

    async def _without_slash(self, request: Request) -> Response:
        self._requested_page(request, "")
        return _redirect(f"{request.path_params['token']}/")

    def _page_response(self, request: Request, page: PageKey, status: int = HTTPStatus.OK, **values: Any) -> Response:
        title = self.live.reading.board.header.title
        light = request.query_params.get("theme") == "light"
        content = self.live.content(page)
        template = "form" if page.name == FORM else "page"
        return _html(template, status, page=page, title=title, content=content, light=light, **values)

    async def _show(self, request: Request) -> Response:
        page = self._requested_page(request, request.path_params["name"])
        if page.name != FORM:
            return self._page_response(request, page)
        try:
            step = self._step(page, request.query_params)
        except Refusal as refusal:
            return self._page_response(request, page, step=None, obstacle=str(refusal))
        return self._page_response(request, page, step=step, ticket=self.live.reading.ticket(page.holder))

    def _step(self, page: PageKey, query: QueryParams) -> form.Step:
        return form.follow(self.live.reading.place(page.holder).seat.ask, query)

    async def _preview(self, request: Request) -> Response:
        return _html("preview", step=self._step(self._requested_page(request, FORM), request.query_params))

    async def _send(self, request: Request) -> Response:
        """Take a posted form. The redirect that acknowledges it is sent only once it is on the disk."""
        page = self._requested_page(request, FORM)
        posted = await _posted(request)
        self.live.refresh()
        self._requested_page(request, FORM)  # the link may have been revoked while the body arrived
        if self.live.reading.was_sent(page.holder, str(posted)):
            return _redirect("./")
        step, ticket = self._step(page, posted), self.live.reading.ticket(page.holder)
        if step.sending and not step.error and posted.get("ticket") != ticket:
            step = replace(step, error=OUTDATED)
        if step.sending and not step.error:
            try:
                await asyncio.to_thread(self._feed.send, page.holder, step.sending, str(posted))
                return _redirect("./")
            except Refusal as refusal:
                step = replace(step, error=str(refusal))
        return self._page_response(request, page, HTTPStatus.UNPROCESSABLE_ENTITY, step=step, ticket=ticket)

    async def _socket(self, socket: WebSocket) -> None:
        """Accept a WebSocket even without a link, since only so can a page that slept learn that its link has ended."""
        token, query = socket.path_params["token"], socket.query_params
        page = _page(self.live.holder(token), query.get("page", ""), query)
        await socket.accept()
        code = await self.live.keep_updated(socket, token, page, query.get("version", "")) if page else ENDED
        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has closed it already
            await socket.close(code)
