"""The pages, drawn from the players' views. They hold no link, and refer to each other by relative addresses."""

import hashlib
import re
from importlib import resources
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from factorum_core.forms.seats.proposing import DECLINE
from factorum_core.model.text import capital, figure, signed
from factorum_saves.links import DISPLAY, Holder
from factorum_saves.players import PlayersSnapshot
from factorum_web import drawing, form

TABS = ("now", "sheet", "group", "recap")
PAGES = (*TABS, "log")
FORM = "propose"
LINES_A_PAGE = 50
STATIC = {file.name: file.read_bytes() for file in (resources.files(__package__) / "static").iterdir()}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def paired(text: str) -> str:
    """A row of figures, as `Str 30 Ag 40`, made to wrap only between one figure and the next."""
    if not re.fullmatch(r"[A-Za-z]+ \d+( [A-Za-z]+ \d+)+", text):
        return text
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)


VERSIONS = {name: digest(data) for name, data in STATIC.items()}
EDITION = digest(str(sorted(VERSIONS.values())).encode())[:6]  # of the scripts and styles; each version starts so

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(capital=capital, figure=figure, signed=signed, paired=paired)
_templates.globals.update(
    dial_arcs=drawing.dial,
    plot_of=drawing.plot,
    address=form.address,
    DECLINE=DECLINE,
    MOST_SHOWN=form.MOST_SHOWN,
    TABS=TABS,
    VERSIONS=VERSIONS,
)


class PageKey(NamedTuple):
    holder: Holder
    name: str  # one of `PAGES`, `FORM` or `DISPLAY`
    number: int = 0  # of a downtime in the recap, or of pages back in the log; 0 is the latest


class Content(NamedTuple):
    """The part of a page that follows the campaign."""

    html: Markup
    version: str
    bulletins: str = ""  # for the display, once it is open

    def as_update(self) -> str:
        """The content as the page's script takes it."""
        return f"{self.version}\n{self.html}{self.bulletins}"


def render(template: str, **values: Any) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(values))


def prepare() -> None:
    """Compile every template now, so that no player waits for it."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def _values(reading: PlayersSnapshot, page: PageKey) -> dict[str, Any]:
    if page.name == DISPLAY:
        return {}
    place, own = reading.place(page.holder), reading.sheet(page.holder)
    values: dict[str, Any] = {"own": own}
    match page.name:
        case "now":
            values |= {"results": reading.results(page.holder), "ticket": reading.ticket(page.holder)}
            values["answers"] = [answer for answer in place.answers if answer.downtime == own.downtime]
        case "log":
            start = page.number * LINES_A_PAGE
            lines = reading.lines(start, start + LINES_A_PAGE + 1)
            values |= {"lines": lines[:LINES_A_PAGE], "older": len(lines) > LINES_A_PAGE}
        case "recap":
            values["downtime"] = min(page.number or own.downtime, own.downtime)
            values["recap"] = reading.recap(min(page.number, own.downtime))
    return values


def content(reading: PlayersSnapshot, page: PageKey, *, stale: bool) -> Content:
    html = render(page.name, board=reading.board, page=page, stale=stale, **_values(reading, page))
    bulletins = render("bulletins", bulletins=reading.board.bulletins) if page.name == DISPLAY else ""
    return Content(html, EDITION + digest(f"{html}{bulletins}".encode()), bulletins)


def is_outdated(version: str) -> bool:
    """Whether an open page was loaded before an upgrade, and so has the wrong scripts for today's content."""
    return bool(version) and not version.startswith(EDITION)
