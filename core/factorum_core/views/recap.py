"""A stretch of the log as players want to read it: a paragraph for each character, then how things stand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from factorum_core.engine import misfortunes
from factorum_core.engine.rulebook import rulebook, worded
from factorum_core.model import dates
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import capital, figure, sentence
from factorum_core.views import redaction, roster
from factorum_core.views.game_views import game_views
from factorum_core.views.types import facts

BOOKKEEPING = (Topic.SHEET, Topic.ROLL, Topic.TIME, Topic.BRIEFING, Topic.BOON)
ENDINGS = (Topic.OUTCOME, Topic.REPORT)
CLAUSES_A_SENTENCE = 4
FULL_STOP = re.compile(r"[.!?…] ")


class Paragraph(NamedTuple):
    lead: str  # its first words, to be set in bold; empty for a report or a note, which stands alone
    text: str


class Episode(NamedTuple):
    title: str
    period: str
    paragraphs: list[Paragraph]


class Recap(NamedTuple):
    title: str
    parts: list[Episode]


class Placed(NamedTuple):
    """An entry, with where it falls in the campaign."""

    entry: Entry
    in_mission: bool  # the one that follows the entry's downtime
    setting_up: bool  # it is about a character who has just joined, and whose sheet is still being entered
    since: int  # the latest day of any entry before it


def wording(entry: Entry) -> str:
    """How a recap tells an entry. Empty if it is only bookkeeping."""
    if entry.brief is not None:
        return entry.brief
    is_expense = entry.topic is Topic.MONEY and entry.endeavour
    is_untraceable = entry.topic is Topic.DECLARATION and entry.who and not entry.endeavour  # as in an old save
    return "" if entry.topic in BOOKKEEPING or is_expense or is_untraceable else entry.text


def _placed(log: Iterable[Entry]) -> Iterator[Placed]:
    over = 0  # the latest downtime whose mission has begun
    since = 0
    joined: dict[Id, int] = {}  # the first mission to begin after each was first named
    for entry in log:
        if entry.topic is Topic.MISSION:
            over = entry.downtime
        in_mission = entry.downtime == over
        next_mission = entry.downtime + 1 if in_mission else entry.downtime
        setting_up = bool(entry.ids) and joined.setdefault(entry.ids[0], next_mission) == next_mission
        yield Placed(entry, in_mission, setting_up, since)
        since = max(since, entry.day)


def _each_thing_once(state: State, stretch: list[Placed], *, current: bool) -> list[Placed]:
    """Working backwards, drop whatever a later entry, or the standings, will tell better."""
    endeavours = {e.number for e in state.endeavours} if current else set()
    clocks = {each.id for each in misfortunes.unfinished(state)} if current else set()
    missions: set[int] = set()
    kept = []
    for each in reversed(stretch):
        entry = each.entry
        match entry.topic:
            case Topic.DECLARATION if entry.endeavour:
                told = entry.endeavour in endeavours
            case Topic.MISFORTUNE:
                told = not clocks.isdisjoint(entry.ids)
            case Topic.MISSION:
                told = entry.downtime in missions
                missions.add(entry.downtime)
            case _:
                told = entry.topic is Topic.SHEET and each.setting_up
        if entry.topic in ENDINGS or (entry.topic is Topic.DECLARATION and entry.brief is not None):
            endeavours.add(entry.endeavour)
        if entry.topic in (Topic.MISFORTUNE, Topic.REPORT):
            clocks.update(entry.ids)
        if wording(entry) and not told:
            kept.append(each)
    return kept[::-1]


def _counted(texts: list[str]) -> list[str]:
    """Each without its full stop, and once however often it happened."""
    counts = Counter(text.removesuffix(".") for text in texts)
    return [text + {1: "", 2: " (twice)"}.get(times, f" ({times} times)") for text, times in counts.items()]


def _paragraph(subject: str, entries: list[Entry], names: Iterable[str]) -> Paragraph:
    """What the subject did, under any of its names, runs on in sentences of a few clauses."""
    openings = sorted((f"{name} " for name in names), key=len, reverse=True)
    sentences: list[str] = []
    room = 0  # for more clauses in the last sentence
    for text in _counted([wording(entry) for entry in entries]):
        opening = next((each for each in openings if text.startswith(each)), None)
        if opening and room:
            sentences[-1] += f"; {text.removeprefix(opening)}"
            room -= 1
        elif opening:
            sentences.append(f"{subject} {text.removeprefix(opening)}")
            room = CLAUSES_A_SENTENCE - 1
        else:
            sentences.append(text)
            room = 0
        if FULL_STOP.search(text):  # it has gone on to speak of something else
            room = 0
    whole = " ".join(map(sentence, sentences))
    for lead in (subject, f"{subject}'s"):
        if whole.startswith(f"{lead} "):
            return Paragraph(lead, whole.removeprefix(f"{lead} "))
    return Paragraph(f"{subject}:", whole)


def _paragraphs(state: State, told: list[Placed]) -> list[Paragraph]:
    group = game_views(rulebook(state).lead).group_name
    opening: list[str] = []
    joint: list[Entry] = []
    alone: list[Paragraph] = []
    own: dict[Id, list[Entry]] = {who.id: [] for who in state.characters}
    for entry, in_mission, *_ in told:
        text = wording(entry)
        has_owner = bool(entry.who and entry.ids) and entry.topic is not Topic.REPORT
        if text.startswith(f"{group} "):
            joint.append(entry)
        elif entry.topic is Topic.MISSION:
            opening.append(text)
        elif has_owner and text.startswith(entry.who[0]):
            own.setdefault(entry.ids[0], []).append(entry)
        elif has_owner and in_mission and entry.topic is Topic.MONEY:
            opening.append(text)
        elif has_owner and len(entry.who) == 1:
            own.setdefault(entry.ids[0], []).append(entry)
        else:
            alone.append(Paragraph("", text))
    paragraphs = [Paragraph("", " ".join(opening))] if opening else []
    for entries in filter(None, own.values()):
        paragraphs.append(_paragraph(entries[-1].who[0], entries, {entry.who[0] for entry in entries}))
    if joint:
        paragraphs.append(_paragraph(group, joint, [group]))
    return paragraphs + alone


def _part_of(placed: Placed) -> tuple[int, bool]:
    return placed.entry.downtime, placed.in_mission


def _period(state: State, part: list[Placed], first_told: Entry) -> str:
    """All the days that it took, with or without anything to tell of them."""
    first = dates.date_of(state, structs.replace(first_told, day=part[0].since))
    last = dates.date_of(state, max(reversed([each.entry for each in part]), key=lambda entry: entry.day))
    return first if first == last else f"{first} to {last}"


def _parts(state: State, stretch: list[Placed], *, current: bool) -> list[Episode]:
    """As in the chronicle, each downtime is followed by its mission, under a heading of its own."""
    whole = {key: list(part) for key, part in groupby(stretch, _part_of)}
    parts: list[Episode] = []
    for (number, in_mission), grouped in groupby(_each_thing_once(state, stretch, current=current), _part_of):
        told = list(grouped)
        title = capital(worded(state, "the {mission}")) if in_mission else f"Downtime {number}"
        period = _period(state, whole[number, in_mission], told[0].entry)
        parts.append(Episode(title, period, _paragraphs(state, told)))
    return parts


def _figures(state: State, log: Sequence[Entry], stretch: range, *, current: bool) -> Iterator[Paragraph]:
    """Each account that the whole table shares, and how the stretch moved it."""
    today = {each.label: each.value for each in roster.header(state).figures} if current else {}
    for account in rulebook(state).accounts:
        if not account.group:
            continue
        balances = ((at, entry.balance(account.key)) for at, entry in enumerate(log[: stretch.stop]))
        known = {at: value for at, value in balances if value is not None}
        now = today.get(account.title, known[max(known)] if known else None)
        if now is None:
            continue
        start = max((at for at in known if at < stretch.start), default=min(known, default=0))
        was = known.get(start, now)
        change = f"{'up' if now > was else 'down'} {abs(now - was):,} from {figure(was)}" if now != was else "unchanged"
        yield Paragraph(account.title, f"stands at {figure(now)}, {change}.")


def _unfinished(state: State) -> Iterator[Paragraph]:
    book = rulebook(state)
    listed = [
        fact
        for game in book.games
        for fact in game_views(game).standings(state, [e for e in state.endeavours if e.game == game.key])
    ]
    listed += facts(
        (
            capital(book.clocks.title),
            [f"{each.name} {misfortunes.toll(state, each)}" for each in misfortunes.unfinished(state)],
        )
    )
    return (Paragraph(f"{fact.heading}:", sentence("; ".join(fact.items))) for fact in listed)


def compose(true_state: State, log: Sequence[Entry], stretch: range, *, current: bool) -> Recap:
    """`stretch` counts the entries that players can see. With `current`, it ends with what is unfinished today."""
    state, public = redaction.for_players(true_state), [entry for entry in log if not entry.secret]
    places = list(_placed(public[: stretch.stop]))[stretch.start :]
    seen = redaction.open_entries(true_state, public[stretch.start : stretch.stop])
    placed = [place._replace(entry=entry) for place, entry in zip(places, seen, strict=True)]
    parts = _parts(state, placed, current=current)
    if not parts:
        downtime = placed[-1].entry.downtime if placed else state.downtime
        parts = [Episode(f"Downtime {downtime}", "", [Paragraph("", "Nothing of note is recorded.")])]
    if standings := [*_figures(state, public, stretch, current=current), *(_unfinished(state) if current else ())]:
        parts.append(Episode("How things stand" if current else "How things stood", "", standings))
    return Recap(state.title, parts)
