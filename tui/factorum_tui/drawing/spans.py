"""Lines made of spans. Text is never markup here, so whatever a user types is shown as typed."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size

from factorum_core.views.types import Fact, Section, Tone

Role = Literal["text", "strong", "dim", "frame", "brass", "title", "good", "bad", "secret", "inverse"]

BORDERS = 2  # the lines of a box that are not its content
MARGINS = 4  # and the cells of its width
TONES: dict[Tone, Role] = {
    "plain": "text",
    "quiet": "dim",
    "good": "good",
    "bad": "bad",
    "held": "brass",
    "waiting": "title",
}


class Span(NamedTuple):
    text: str
    role: Role = "text"
    lit: bool = False  # under the cursor


Line = list[Span]


class FrameContents(Struct, frozen=True):
    """What a frame holds, and the labels on it."""

    title: str
    lines: list[Line]
    note: str = ""  # at the top right
    foot: str = ""  # at the bottom right


def styled(text: str, role: Role = "text") -> Line:
    return [Span(text, role)] if text else []


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def lit(line: Line) -> Line:
    return [span._replace(lit=True) for span in line]


def joined(lines: Iterable[Line], gap: Line) -> Line:
    return [span for line in lines if line for span in (*gap, *line)][len(gap) :]


def clip(line: Line, width: int) -> Line:
    """The line in at most `width` cells, ending in … if it was cut."""
    if width_of(line) <= width:
        return line
    cut: Line = []
    room = width - 1
    for span in line if width > 0 else ():
        if cell_len(span.text) > room:
            return [*cut, span._replace(text=set_cell_size(span.text, room) + "…")]
        cut.append(span)
        room -= cell_len(span.text)
    return cut


def fit(line: Line, width: int, align: Literal["left", "right", "centre"] = "left") -> Line:
    """The line, cut or padded to exactly `width` cells."""
    spare = width - width_of(line)
    if spare < 0:
        line = clip(line, width)
        spare = width - width_of(line)
    before = {"left": 0, "right": spare, "centre": spare // 2}[align]
    return [*styled(" " * before), *line, *styled(" " * (spare - before))]


def spread(left: Line, right: Line, width: int) -> Line:
    """Join two lines, one flush left and one flush right. The left one is cut if they do not fit."""
    right = clip(right, width)
    return fit(left, width - width_of(right) - 1) + styled(" ") + right if width_of(right) < width else right


def wrap(text: str, width: int) -> list[str]:
    """Break text between words, by cells rather than characters, so that double-width scripts fit too."""
    width = max(width, 2)
    lines, line, used = [], "", 0
    for word in text.split(" "):
        size = cell_len(word)
        if line and used + 1 + size <= width:
            line, used = f"{line} {word}", used + 1 + size
            continue
        if line:
            lines.append(line)
        *full, line = chop_cells(word, width) if size > width else [word]
        lines += full
        used = cell_len(line)
    return [*lines, line]


def paragraphs(texts: Iterable[str], width: int, role: Role = "text") -> list[Line]:
    return [styled(line, role) for text in texts for line in wrap(text, width)]


def headed(facts: Sequence[Fact], width: int, height: int | None = None) -> list[Line]:
    """Headings in a column with their text beside them. Where room is short, each keeps at least its first line."""
    column = min(max((cell_len(fact.heading) for fact in facts), default=0), width // 3) + 1
    wrapped = [wrap(" · ".join(fact.items), width - column) for fact in facts]
    spare = sum(map(len, wrapped)) if height is None else max(height - len(facts), 0)
    lines: list[Line] = []
    for fact, texts in zip(facts, wrapped, strict=True):
        heading, shown = fact.heading, texts[: 1 + spare]
        spare -= len(shown) - 1
        if len(shown) < len(texts):
            shown[-1] = " ".join(texts[len(shown) - 1 : len(shown) + 1])
        role: Role = "secret" if fact.sort == "sealed" else "good" if fact.sort == "boons" else "text"
        lines += [
            fit(styled("" if at else heading, "dim"), column - 1) + styled(f" {text}", role)
            for at, text in enumerate(shown)
        ]
    return [clip(line, width) for line in lines[:height]]


def sections(listed: Iterable[Section], width: int) -> list[Line]:
    """Sections one beneath another, each after a blank line and its title, if it has one."""
    lines: list[Line] = []
    for section in listed:
        lines += [[], *([styled(section.title, "brass")] if section.title else []), *headed(section.facts, width)]
    return lines


def box(
    lines: Sequence[Line],
    width: int,
    height: int,
    title: str,
    *,
    note: str = "",
    foot: str = "",
    focused: bool = False,
    margin: int = 1,
) -> list[Line]:
    """A frame around lines. A `focused` one is drawn heavy as well as coloured, so that focus shows without colour."""
    role: Role = "brass" if focused else "frame"
    top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃" if focused else "╭╮╰╯─│"

    def edge(left: str, first: Line, last: str, right: str) -> Line:
        tail = clip(styled(f" {last} " if last else "", "dim"), width - 4 - min(width_of(first), width // 2))
        head = clip(first, width - 4 - width_of(tail))
        rule = across * (width - 4 - width_of(head) - width_of(tail))
        return styled(left + across, role) + head + styled(rule, role) + tail + styled(across + right, role)

    left, right = styled(down + " " * margin, role), styled(" " * margin + down, role)
    body = [*lines[: height - 2], *[[]] * (height - 2 - len(lines))]
    return [
        edge(top_left, styled(f" {title} ", "title" if focused else "brass"), note, top_right),
        *(left + fit(line, width - 2 - 2 * margin) + right for line in body),
        edge(bottom_left, [], foot, bottom_right),
    ][:height]


def beside(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    return [one + other for one, other in zip(left, right, strict=True)]


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """Keys with what they do, as many as fit; the last is always kept."""
    *most, last = [styled(key, "title") + styled(f" {does}", "dim") for key, does in pairs]
    line = styled(" ")
    for hint in most:
        if width_of(line + hint + last) + 2 <= width:
            line += hint + styled("  ")
    return line + last
