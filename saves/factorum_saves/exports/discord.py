"""The recap: a chronicle without its bookkeeping, cut into Discord messages."""

import re
import textwrap
from collections.abc import Iterator

from factorum_core.model.text import capital, figure
from factorum_core.views.chronicle import Chronicle, Line

LIMIT = 2000
LONGEST_LINE = 800  # before escaping, which at most doubles it; the rest of a message is left for its heading
MARKUP = re.compile(r"[\\`*_~|<>\[\]#]|:(?=\S)|^[-+]")
LIST_NUMBER = re.compile(r"^(\d+)\.")
ZERO_WIDTH_SPACE = "\u200b"


def escape(text: str) -> str:
    """A backslash disarms markup, links and emoji codes, but a mention has to be broken apart."""
    return LIST_NUMBER.sub(r"\1\\.", MARKUP.sub(r"\\\g<0>", text.strip())).replace("@", f"@{ZERO_WIDTH_SPACE}")


def _length(text: str) -> int:
    """By the stricter count, in which an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _bullets(text: str) -> list[str]:
    parts = textwrap.wrap(text, LONGEST_LINE, break_on_hyphens=False) if len(text) > LONGEST_LINE else [text]
    return [f"- {escape(part)}" for part in parts]


def _days(lines: list[Line]) -> Iterator[str]:
    date = None
    for line in lines:
        if line.date != date:
            yield f"**{line.date}**"
        date = line.date
        yield from _bullets(f"(secret) {line.text}" if line.secret else line.text)


def _lines(chronicle: Chronicle) -> Iterator[str]:
    for chapter in chronicle.chapters:
        yield f"## Downtime {chapter.number}"
        yield from _days(chapter.story) if chapter.story else ["Nothing of note is recorded."]
        if chapter.briefing:
            yield f"### {capital(chronicle.mission)} briefing"
            yield from (bullet for text in chapter.briefing for bullet in _bullets(text))
        if chapter.mission:
            yield f"### The {chronicle.mission}"
            yield from _days(chapter.mission)
    if chronicle.unfinished:
        yield "### Unfinished business"
        for name, status, sealed in chronicle.unfinished:
            yield from _bullets(f"{name}: {status}." + (f" Sealed: {sealed}" if sealed else ""))
    if chronicle.account and chronicle.readings:
        first, last = chronicle.readings[0].value, chronicle.readings[-1].value
        change = f", from {figure(first)}" if first != last else ""
        yield f"{chronicle.account.title} stands at **{figure(last)}**{change}."


def _paragraphs(lines: Iterator[str]) -> Iterator[str]:
    """Each line with the headings above it, so that no message ends on a heading."""
    held = []
    for line in lines:
        held.append(line)
        if not line.startswith(("#", "**")):
            yield "\n".join(held)
            held = []


def pieces(chronicle: Chronicle) -> list[str]:
    """No piece holds an empty line, so one can stand between them in a file."""
    heading = f"**{escape(chronicle.title)}**" + (" · the GM's copy, with secrets" if chronicle.secrets else "")
    room = LIMIT - _length(f"{heading} (999999/999999)")
    bodies: list[list[str]] = [[]]
    used = 0
    for paragraph in _paragraphs(_lines(chronicle)):
        size = _length(paragraph) + 1
        if used + size > room:
            bodies.append([])
            used = 0
        bodies[-1].append(paragraph)
        used += size
    return [
        "\n".join([f"{heading} ({number}/{len(bodies)})" if len(bodies) > 1 else heading, *body])
        for number, body in enumerate(bodies, 1)
    ]
