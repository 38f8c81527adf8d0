"""Answering a request whose link has been checked: with a page, a step of a seat's form, or by sending that form."""

import asyncio
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse, RedirectResponse, Response

from factorum_core.forms.endeavour_menu import CHOICE
from factorum_core.forms.seats.proposing import ROLL
from factorum_core.model.errors import Refusal
from factorum_saves.players import PlayersSnapshot
from factorum_web import form, pages
from factorum_web.form import ANSWER, TICKET
from factorum_web.live import Live
from factorum_web.pages import FORM, PageKey

OUTDATED = "you have proposed something since you opened this; press again if you still mean it"
CHANGED = "the questions have changed with your answers; look them over, and press again"
REFUSED = "an answer below will not do"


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


def _reopened(query: QueryParams, ticket: str) -> str:
    """The address of a form with the same answers, as a new one."""
    return f"{FORM}?{urlencode([*(pair for pair in query.multi_items() if pair[0] != TICKET), (TICKET, ticket)])}"


def _form(reading: PlayersSnapshot, holder: str, query: QueryParams, *, insist: bool) -> dict[str, Any]:
    """The values with which a form is drawn. One that has been sent is only said to be so."""
    ticket, sent = reading.ticket(holder), reading.sent_as(holder, form.identity(query))
    values = {"own": reading.sheet(holder), "ticket": ticket, "sent": sent, "step": None, "obstacle": "", "unsent": ""}
    if sent is not None:
        return values | {"again": _reopened(query, ticket)}
    try:
        return values | {"step": form.follow(reading.place(holder).seat.ask, query, insist=insist)}
    except Refusal as refusal:
        return values | {"obstacle": str(refusal)}


def show(visit: Visit) -> Response:
    """Draw a page. A form's address holds its ticket, so that the browser's Back finds out that it was sent."""
    live, page, query = visit
    if page.name != FORM:
        return _whole_page(visit)
    values = _form(live.reading, page.holder, query, insist="next" in query)
    if values["sent"] is None and query.get(TICKET, values["ticket"]) != values["ticket"]:
        return redirect(_reopened(query, values["ticket"]))
    return _whole_page(visit, **values)


def preview(visit: Visit) -> Response:
    return HTMLResponse(pages.render("step", **_form(visit.live.reading, visit.page.holder, visit.query, insist=False)))


def _why_not(step: form.Step, posted: QueryParams, ticket: str) -> str:
    if any(row.error for row in (*step.rows, *step.extras)):
        return REFUSED
    if step.has_changed or not step.sending:
        return CHANGED
    return "" if posted.get(TICKET) == ticket else OUTDATED


async def send(visit: Visit, posted: QueryParams) -> Response:
    """Take a posted form. The redirect that acknowledges it is sent only once it is on the disk."""
    live, holder = visit.live, visit.page.holder
    values = _form(live.reading, holder, posted, insist=True)
    step = values["step"]
    unsent = _why_not(step, posted, values["ticket"]) if step else ""
    if step and not unsent:
        try:
            await asyncio.to_thread(live.feed.send, holder, step.sending, form.identity(posted))
            return redirect("./")
        except Refusal as refusal:  # perhaps because a second tap has been overtaken by the first
            values, unsent = _form(live.feed.reading(), holder, posted, insist=True), str(refusal)
    if values["sent"] is not None:
        return redirect(f"{FORM}?{posted}")
    if (step := values["step"]) and step.is_gone and posted.get(ANSWER + CHOICE, "").startswith(ROLL):
        return redirect("./")  # where its result is
    return _whole_page(visit, HTTPStatus.UNPROCESSABLE_ENTITY, **values | {"unsent": unsent})
