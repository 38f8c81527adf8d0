"""The rows of the roster, the endeavours and the misfortunes, drawn alike for the GM and for players."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from factorum_core import boons, misfortunes, sheets
from factorum_core.endeavours import kind_of
from factorum_core.model import dates
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Character, Endeavour, Misfortune, Spiral, Stage, State
from factorum_core.model.text import figure, signed
from factorum_core.views import facts
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import Line, Role, fit, joined, lit, spread, styled, width_of, wrap

DOT = styled(" · ", "frame")
LEAST_NAME = 10
BAR = 5


@dataclass
class Row:
    id: str
    name: Line
    columns: list[Line] = field(default_factory=list)
    more: list[Line] = field(default_factory=list)  # shown beneath it where there is room
    dial: tuple[int, int, Role] | None = None
    brief: Line | None = None  # stands in for its columns, flush right, where they would cut names short


def _height(rows: Sequence[Row], depth: int) -> int:
    return sum(min(1 + len(row.more), depth) for row in rows)


def boxed_height(rows: Sequence[Row], depth: int) -> int:
    """The height, frame included, that would show every row at this depth."""
    return 2 + max(_height(rows, depth), 1)


def depth_for(rows: Sequence[Row], height: int) -> int:
    """The most lines per row at which all the rows fit."""
    return next((depth for depth in (4, 3, 2) if _height(rows, depth) <= height), 1)


def lay_out(
    rows: Sequence[Row], width: int, depth: int, cursor: str | None = None, focused: bool = False
) -> list[list[Line]]:
    """Each row's lines, in straight columns. The last columns are dropped before names get too short to read."""
    dials = depth >= gauges.DIAL_ROWS and any(row.dial for row in rows)
    inner = width - 2 - dials * (gauges.DIAL_WIDTH + 1)
    count = max((len(row.columns) for row in rows), default=0)
    widths = [max(width_of(row.columns[at]) for row in rows if row.columns) for at in range(count)]
    longest = max((width_of(row.name) for row in rows if row.columns), default=0)
    cramped = inner - sum(size + 1 for size in widths if size) < longest
    while widths and inner - sum(size + 1 for size in widths if size) < min(LEAST_NAME, longest):
        widths.pop()
    name_width = min(inner - sum(size + 1 for size in widths if size), longest + 3)
    blocks = []
    for row in rows:
        if cramped and row.brief:
            lines = [spread(_whole_words(row.name, inner - width_of(row.brief) - 1), row.brief, inner)]
        else:
            cells = (fit(cell, size) for cell, size in zip(row.columns, widths, strict=False))
            lines = [joined([fit(row.name, name_width), *cells], styled(" ")) if row.columns else row.name]
        lines += [line if dials else styled("  ") + line for line in row.more[: depth - 1]]
        if dials and row.dial:
            face = gauges.dial(*row.dial[:2])
            lines = [
                styled(f"{face[at]} ", row.dial[2]) + line for at, line in enumerate([*lines, [], []][: len(face)])
            ]
        elif dials:
            lines = [styled(" " * (gauges.DIAL_WIDTH + 1)) + line for line in lines]
        here = row.id == cursor
        lines = [
            styled("▸" if here and not at else " ", "title" if focused else "frame")
            + fit(line, width - 2)
            + styled(" ")
            for at, line in enumerate(lines)
        ]
        blocks.append([lit(lines[0]), *lines[1:]] if here and focused else lines)
    return blocks


def _whole_words(name: Line, width: int) -> Line:
    """Drop what follows the dot if too little of it would show to be read."""
    cut = name.index(DOT[0]) if DOT[0] in name else len(name)
    return name if width_of(name) <= width or width_of(name[:cut]) + 7 <= width else name[:cut]


def _dim(*texts: str) -> list[Line]:
    return [styled(text, "dim") for text in texts if text]


def character(state: State, who: Character) -> Row:
    if who.status != "present":
        left = f"{who.solars + who.invested:,} {facts.coin(state)}" if who.solars + who.invested else ""
        return Row(f"character:{who.name}", joined([styled(each, "dim") for each in (who.name, who.status, left)], DOT))
    held, purse = sheets.unspent(who.boons), max(len(f"{each.solars:,}") for each in sheets.party(state))
    marks = [styled(f"✦{len(held)}" if held else "", "good"), styled("✚" if who.injuries else "", "bad")]
    doing = [kind_of(e).label(e) for e in state.endeavours if who.name in e.members + e.helpers]
    best = sorted(who.skills, key=lambda skill: -skill.total)[:6]
    return Row(
        f"character:{who.name}",
        styled(who.name, "strong"),
        [
            gauges.pips(sheets.slots_left(state, who), sheets.slots(state, who), "brass", most=5),
            styled(f"{who.solars:>{purse},}") + styled(f" {facts.coin(state)}", "dim"),
            joined(marks, styled(" ")),
        ],
        [
            *([styled("✦ " + " · ".join(boons.words(held)), "good")] if held else []),
            *_dim(
                " · ".join(doing),
                " · ".join([f"Fate {sheets.fate(who)}", *(f"{each.name} {each.total}" for each in best)]),
            ),
        ],
    )


def party(state: State) -> Row:
    held, base = sheets.unspent(state.boons), state.base
    notes = [
        styled("The party", "brass") + styled(f" ✦{len(held)}" if held else "", "good"),
        styled(f"{base.name} {signed(base.defences)}" if base else "", "dim"),
        styled(state.patron.name or "", "dim"),
    ]
    return Row(
        "party",
        joined(notes, DOT),
        more=_dim(
            *(
                f"{heading}: {text}"
                for heading, text in facts.party(state)
                if heading not in ("Base", "Patron", "Factions")
            )
        ),
    )


def dynasty(state: State) -> Row:
    name = styled("The dynasty", "brass") + DOT + styled(f"Profit Factor {figure(state.profit)}", "dim")
    return Row("dynasty", name, more=_dim(*(f"{heading}: {text}" for heading, text in facts.dynasty(state)[1:])))


def endeavour(state: State, e: Endeavour) -> Row:
    status, progress = facts.status(state, e), facts.progress(state, e)
    role: Role = "text"
    if e.stage is not Stage.UNDERWAY:
        role = "title"
    elif len(e.tests) == 1 and not e.order:
        role = "good" if e.tests[0].success else "bad"
    number = f"{e.id:>{len(str(state.next_id - 1))}} "
    name = styled(number, "dim") + styled(kind_of(e).label(e), "strong") + DOT + styled(facts.doers(e), "dim")
    bar = gauges.bar(progress, BAR) if progress and not (e.order and e.stage is Stage.DUE) else []
    more = [styled(" " * (len(number) - 2)) + line for line in _dim(facts.gist(state, e))]
    return Row(
        f"endeavour:{e.id}",
        name,
        [styled(status, role), bar],
        more,
        brief=joined([bar, styled(status, role)], styled(" ")),
    )


def misfortune(state: State, shown: Misfortune) -> Row:
    done = misfortunes.finished(shown)
    role: Role = "secret" if shown.hidden else "dim" if done else "brass" if shown.state is Spiral.LOCKED else "bad"
    pace, brief = facts.pace(state, shown), facts.pace(state, shown, short=True)
    urgent = misfortunes.on_the_brink(shown)
    clock = (
        []
        if shown.state is Spiral.ENDED
        else gauges.pips(shown.loss, shown.loss if done and shown.limit is None else shown.limit, role)
    )
    return Row(
        f"misfortune:{shown.name}",
        styled("◌ " if shown.hidden else "", role) + styled(shown.name, role if done or shown.hidden else "strong"),
        [
            styled(signed(-shown.loss) if shown.loss else " 0", role),
            clock,
            styled(brief, "bad" if urgent else "dim"),
        ],
        [] if done else _dim(pace * (pace != brief), facts.prospect(state, shown)),
        (shown.loss, shown.limit, role) if shown.limit and not done else None,
        styled(f"{misfortunes.toll(shown)} {brief}", role) if done else None,
    )


def proposal(number: int, label: str, who: str) -> Row:
    name, status = (
        styled("? ", "title") + styled(label, "strong") + DOT + styled(who, "dim"),
        styled("proposed", "title"),
    )
    return Row(f"proposal:{number}", name, [status, []], brief=status)


TONES: dict[Topic, Role] = {
    Topic.SHEET: "dim",
    Topic.TIME: "dim",
    Topic.REPORT: "brass",
    Topic.MISSION: "brass",
    Topic.MISFORTUNE: "bad",
}


def entry(state: State, logged: Entry, width: int, margin: int) -> list[Line]:
    """A log entry, wrapped beside its date."""
    date = dates.date(state, logged.day, short=True)
    role, margin = "secret" if logged.secret else TONES.get(logged.topic, "text"), max(margin, len(date))
    texts = wrap("◌ " * logged.secret + logged.text, width - margin - 1)
    return [fit(styled("" if at else date, "dim"), margin + 1) + styled(text, role) for at, text in enumerate(texts)]
