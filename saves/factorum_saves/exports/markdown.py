"""The chronicle as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from factorum_core.model.text import capital, figure, listing, signed
from factorum_core.views.chronicle import Chapter, Chronicle, Line, Reading
from factorum_saves.exports.addresses import escape_around

# Not every dialect takes a backslash before these, and a bare @name or www. would become a mention or a link.
AS_ENTITY = re.compile(r"[<>&@$~|{]|:(?=//)|(?<=www)\.", re.IGNORECASE)
WITH_BACKSLASH = re.compile(r"[\\`*_\[\]]|(?<!&)#|^[-+]")
LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    """Text that reads as it was typed, wherever in a line it stands."""
    return escape_around(text.strip(), _escape_markup)


def _escape_markup(text: str) -> str:
    text = AS_ENTITY.sub(lambda found: f"&#{ord(found[0])};", text)
    return LIST_NUMBER.sub(r"\1\\\2", WITH_BACKSLASH.sub(r"\\\g<0>", text))


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _entry(line: Line) -> str:
    working = f" *{escape('; '.join(line.working))}*" if line.working else ""
    return f"{'**Secret:** ' if line.secret else ''}{escape(line.text)}{working}"


def _days(lines: list[Line]) -> Iterator[str]:
    for date, same_day in groupby(lines, lambda line: line.date):
        yield f"**{date}**"
        yield _list(map(_entry, same_day))


def _chapter(chapter: Chapter, mission: str) -> Iterator[str]:
    yield f"## Downtime {chapter.number}"
    yield f"*{chapter.period}*"
    yield from _days(chapter.story)
    if chapter.briefing:
        yield f"### {capital(mission)} briefing"
        yield _list(map(escape, chapter.briefing))
    if chapter.mission:
        name = f" “{escape(chapter.mission_name)}”" if chapter.mission_name else ""
        yield f"### The {mission}{name}"
        yield from _days(chapter.mission)
    if chapter.bookkeeping:
        yield "### Changes to the sheets"
        yield _list(map(_entry, chapter.bookkeeping))


def _figures(title: str, readings: list[Reading]) -> Iterator[str]:
    yield f"| Date | Downtime | {title} | Change |"
    yield "|---|--:|--:|--:|"
    for before, now in zip([readings[0], *readings], readings, strict=False):
        change = signed(now.value - before.value) if now.value != before.value else ""
        yield f"| {now.date} | {now.downtime} | {figure(now.value)} | {change} |"


def _blocks(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {escape(chronicle.title)}"
    yield f"*{chronicle.scope}, {chronicle.period}*"
    if chronicle.secrets:
        yield "**The GM's copy, with secrets.**"
    if chronicle.company:
        yield f"The party: {escape(listing(chronicle.company))}"
    for chapter in chronicle.chapters:
        yield from _chapter(chapter, chronicle.mission)
    if chronicle.unfinished:
        yield "## Unfinished business"
        yield _list(
            escape(f"{name}: {status}.") + (f" **Sealed:** {escape(sealed)}" if sealed else "")
            for name, status, sealed in chronicle.unfinished
        )
    if chronicle.account and chronicle.readings:
        yield f"## {chronicle.account.title}"
        yield "\n".join(_figures(chronicle.account.title, chronicle.readings))


def write(chronicle: Chronicle) -> str:
    return "\n\n".join(_blocks(chronicle)) + "\n"
