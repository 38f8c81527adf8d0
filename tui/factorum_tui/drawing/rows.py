"""The rows of the roster, the endeavours, the clocks and the log, drawn alike for the GM and for players."""

from collections.abc import Iterable, Sequence

from factorum_core.model.log import Topic
from factorum_core.views.types import Badge, CharacterRow, Clock, EndeavourRow, GroupRow, LogLine, ThingRow
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import TONES, Line, Role, fit, joined, styled, wrap
from factorum_tui.drawing.table import DOT, PaneRow

BAR = 5
SECRET_MARK = "◌ "
OWN_MARK = "◆"  # in place of a number, for what a game lists beside the declared endeavours
TOPICS: dict[Topic, Role] = {
    Topic.SHEET: "dim",
    Topic.TIME: "dim",
    Topic.REPORT: "brass",
    Topic.MISSION: "brass",
    Topic.MISFORTUNE: "bad",
}


def _dim(*lists: Iterable[str]) -> list[Line]:
    """A line for each list that has anything in it."""
    return [styled(text, "dim") for text in map(" · ".join, lists) if text]


def _badge(badge: Badge) -> Line:
    return styled(badge.text, TONES[badge.tone])


def _character(who: CharacterRow, amount_width: int) -> PaneRow:
    standing = who.standing
    if who.status != "present":
        left = "" if standing.amount is None else f"{standing.amount:,} {standing.unit}"
        return PaneRow(who.id, joined([styled(text, "dim") for text in (who.name, who.status, left)], DOT))
    gauge, amount = standing.gauge, standing.amount
    columns = [
        gauges.pips(gauge.full, gauge.whole, "brass", most=5) if gauge else [],
        [] if amount is None else styled(f"{amount:>{amount_width},}") + styled(f" {standing.unit}", "dim"),
        joined(map(_badge, standing.badges), styled(" ")),
    ]
    highlights = [styled("✦ " + " · ".join(standing.highlights), "good")] if standing.highlights else []
    return PaneRow(
        who.id, styled(who.name, "strong"), columns, highlights + _dim(who.doing, standing.figures + who.skills)
    )


def characters(people: Sequence[CharacterRow]) -> list[PaneRow]:
    amounts = (f"{who.standing.amount or 0:,}" for who in people if who.status == "present")
    width = max(map(len, amounts), default=0)
    return [_character(who, width) for who in people]


def group(shown: GroupRow) -> PaneRow:
    name = joined([styled(shown.name, "brass"), *map(_badge, shown.badges)], styled(" "))
    in_rows = {thing.heading for thing in shown.things}
    listed = (fact for fact in shown.facts if fact.is_prominent and fact.heading not in in_rows)
    beneath = (f"{fact.heading}: {' · '.join(fact.items)}" for fact in listed)
    notes = (styled(note, "dim") for note in shown.notes)
    return PaneRow(shown.key, joined([name, *notes], DOT), more=[styled(text, "dim") for text in beneath], wraps=True)


def thing(shown: ThingRow) -> PaneRow:
    name = styled(shown.name, "text")
    return PaneRow(shown.id, joined([name, *(styled(note, "dim") for note in shown.notes)], DOT))


def endeavours(rows: Sequence[EndeavourRow], *, numbered: bool = True) -> list[PaneRow]:
    digits, drawn = max((len(str(endeavour.number)) for endeavour in rows), default=0), []
    for endeavour in rows:
        name = (
            styled(f"{endeavour.number or OWN_MARK:>{digits}} " if numbered else "", "dim")
            + styled(endeavour.label, "strong")
            + (DOT + styled(endeavour.who, "dim") if endeavour.who else [])
        )
        status, bar = _badge(endeavour.status), gauges.bar(endeavour.progress, BAR) if endeavour.progress else []
        gist = joined((styled(text, "dim") for text in endeavour.gist), DOT)
        more = [styled(" " * (digits - 1) * numbered) + gist] if gist else []
        brief = joined([bar, status], styled(" "))
        drawn.append(PaneRow(str(endeavour.number), name, [status, bar], more, brief=brief, sheds=endeavour.long))
    return drawn


def clock(shown: Clock, row_id: str, *, secret: bool = False) -> PaneRow:
    role: Role = "secret" if secret else TONES[shown.tone]
    gauge = shown.gauge
    name = styled(shown.name, role if shown.finished or secret else "strong")
    pips = gauges.pips(gauge.full, gauge.whole, role) if gauge else []
    return PaneRow(
        row_id,
        styled(SECRET_MARK if secret else "", role) + name,
        columns=[styled(shown.figure.rjust(2), role), pips, _badge(shown.brief)],
        more=[styled(note, "dim") for note in shown.notes],
        dial=(gauge.full, gauge.whole, role) if gauge and gauge.whole and shown.notes else None,
        brief=styled(f"{shown.figure} {shown.brief.text}", role) if shown.finished or not shown.notes else None,
    )


def proposal(row_id: str, label: str, who: str) -> PaneRow:
    name = styled("? ", "title") + styled(label, "strong") + DOT + styled(who, "dim")
    status = styled("proposed", "title")
    return PaneRow(row_id, name, [status, []], brief=status)


def entry(logged: LogLine, width: int, margin: int, *, secret: bool = False) -> list[Line]:
    """A log entry, wrapped beside its date."""
    role, margin = "secret" if secret else TOPICS.get(logged.topic, "text"), max(margin, len(logged.short_date))
    texts = wrap(SECRET_MARK + logged.text if secret else logged.text, width - margin - 1)
    return [
        fit(styled("" if at else logged.short_date, "dim"), margin + 1) + styled(text, role)
        for at, text in enumerate(texts)
    ]
