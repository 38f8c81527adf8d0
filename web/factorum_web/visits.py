"""Answering a request whose link has been checked: with a page, a step of a seat's form, or by sending that form."""

import asyncio
from dataclasses import replace
from http import HTTPStatus
from typing import Any, NamedTuple

from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse, RedirectResponse, Response

from factorum_core.model.errors import Refusal
from factorum_web import form, pages
from factorum_web.live import Live
from factorum_web.pages import FORM, PageKey

OUTDATED = "nothing was sent, for you have proposed something since you opened this; press again if you still mean it"


class Visit(NamedTuple):
    live: Live
    page: PageKey
    query: QueryParams


def redirect(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def _whole_page(visit: Visit, status: int = HTTPStatus.OK, **values: Any) -> Response:
    live, page, query = visit
    title, light = live.reading.board.header.title, query.get("theme", "").lower() == "light"
    template = "form" if page.name == FORM else "page"
    html = pages.render(template, page=page, title=title, content=live.content(page), light=light, **values)
    return HTMLResponse(html, status)


def _step(visit: Visit, answers: QueryParams) -> form.Step:
    return form.follow(visit.live.reading.place(visit.page.holder).seat.ask, answers)


def show(visit: Visit) -> Response:
    if visit.page.name != FORM:
        return _whole_page(visit)
    try:
        step = _step(visit, visit.query)
    except Refusal as refusal:
        return _whole_page(visit, step=None, obstacle=str(refusal))
    return _whole_page(visit, step=step, ticket=visit.live.reading.ticket(visit.page.holder))


def preview(visit: Visit) -> Response:
    return HTMLResponse(pages.render("preview", step=_step(visit, visit.query)))


async def send(visit: Visit, posted: QueryParams) -> Response:
    """Take a posted form. The redirect that acknowledges it is sent only once it is on the disk."""
    live, holder = visit.live, visit.page.holder
    if live.reading.was_sent(holder, str(posted)):
        return redirect("./")
    step, ticket = _step(visit, posted), live.reading.ticket(holder)
    if step.sending and not step.error and posted.get("ticket") != ticket:
        step = replace(step, error=OUTDATED)
    if step.sending and not step.error:
        try:
            await asyncio.to_thread(live.feed.send, holder, step.sending, str(posted))
            return redirect("./")
        except Refusal as refusal:
            step = replace(step, error=str(refusal))
    return _whole_page(visit, HTTPStatus.UNPROCESSABLE_ENTITY, step=step, ticket=ticket)
