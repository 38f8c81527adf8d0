"""The recap, cut into Discord messages."""

import re
import textwrap
from collections.abc import Iterator

from factorum_core.views.paragraphs import MissionStory, Paragraph
from factorum_core.views.recap import Recap
from factorum_saves.exports.addresses import escape_around

LIMIT = 2000
LONGEST_LINE = 700  # before escaping, which at most doubles it; the rest of a message is left for its headings
MARKUP = re.compile(r"[\\`*_~|<>\[\]#]|:(?=\S)|^[-+](?!\d)")
LIST_NUMBER = re.compile(r"^(\d+)\.")
ZERO_WIDTH_SPACE = "\u200b"


def escape(text: str) -> str:
    return escape_around(text.strip(), _escape_markup)


def _escape_markup(text: str) -> str:
    """A backslash disarms markup, links and emoji codes, but a mention has to be broken apart."""
    return LIST_NUMBER.sub(r"\1\\.", MARKUP.sub(r"\\\g<0>", text)).replace("@", f"@{ZERO_WIDTH_SPACE}")


def _length(text: str) -> int:
    """The length by the stricter count, in which an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    """A line with a bold lead, a quoted story, or else a bullet. What is too long for one line runs on in more."""
    text = paragraph.text
    fits = _length(escape(text)) <= 2 * LONGEST_LINE
    parts = [text] if fits else textwrap.wrap(text, LONGEST_LINE, break_on_hyphens=False)
    plain = ">" if isinstance(paragraph, MissionStory) else "-"
    mark = f"**{escape(paragraph.lead)}**" if paragraph.lead else plain
    for part in parts:
        yield f"{mark} {escape(part)}"
        mark = plain


def _blocks(recap: Recap) -> Iterator[str]:
    """Each line with the heading above it, so that no message ends on a heading."""
    for part in recap.parts:
        heading = [f"### {escape(part.title)}" + (f" · {part.period}" if part.period else "")]
        for paragraph in part.paragraphs:
            for line in _paragraph(paragraph):
                yield "\n".join([*heading, line])
                heading = []


def pieces(recap: Recap, *, secrets: bool = False) -> list[str]:
    """The recap's messages. None holds an empty line, so one can stand between them in a file."""
    heading = f"**{escape(recap.title)}**" + (" · the GM's copy, with secrets" if secrets else "")
    room = LIMIT - _length(f"{heading} (999999/999999)")
    bodies: list[list[str]] = [[]]
    used = 0
    for paragraph in _blocks(recap):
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
