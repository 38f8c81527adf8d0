"""A stretch of the log as players want to read it: the story, what each did, and how things stand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from factorum_core.common.declare import CALLS_OFF, TAKES_BACK
from factorum_core.common.time import ENDS, RECOUNTED, STARTS
from factorum_core.engine import misfortunes
from factorum_core.engine.rulebook import full_rulebook, rulebook, worded
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id, Link
from factorum_core.model.state import State
from factorum_core.model.text import capital, figure, listing, sentence
from factorum_core.views import clocks, redaction, roster
from factorum_core.views.game_views import game_views
from factorum_core.views.paragraphs import MissionStory, Names, Paragraph, doings
from factorum_core.views.retelling import OLD_BRIEF, known, retold, todays_names
from factorum_core.views.types import Facts, facts

BOOKKEEPING = (Topic.SHEET, Topic.ROLL, Topic.TIME, Topic.BRIEFING, Topic.BOON)
ENDINGS = (Topic.OUTCOME, Topic.REPORT)
SPOILS = (Topic.SHEET, Topic.NOTE, Topic.MONEY)  # the topics of what a character can bring back from a mission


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
    downtime: int
    in_mission: bool  # the one that follows that downtime
    setting_up: bool  # it enters the sheet of a character who has just joined, or an account's opening balance
    is_reward: bool  # it tells of the party's XP and pay for the mission
    since: int  # the latest day of any entry before it


def _has_recap(entry: Entry) -> bool:
    """Whether an entry is more than bookkeeping. Its wording decides or, where it has no facts, its topic."""
    if what := known(entry):
        return bool(what[0].figures["brief"] if what[0] in OLD_BRIEF else what[1].recap)
    is_expense = entry.topic is Topic.MONEY and entry.endeavour
    is_untraceable = entry.topic is Topic.DECLARATION and entry.who and not entry.endeavour  # as in format 1
    return not (entry.topic in BOOKKEEPING or is_expense or is_untraceable)


def is_worth_telling(entry: Entry) -> bool:
    """Whether a recap may tell an entry. Whatever moves a shared account counts, so that the figures add up."""
    return bool(entry.shared_balances) or _has_recap(entry)


def _sentence(entry: Entry, names: Names) -> str:
    return retold(entry, names, recap=_has_recap(entry))


def _sentence_with_price(entry: Entry, names: Names) -> str:
    """An entry's sentence, with a payment told as the log does, since a recap leaves the sum out."""
    is_payment = entry.balances and not (entry.shared_balances or entry.endeavour)
    return retold(entry, names) if is_payment else _sentence(entry, names)


def placed(log: Iterable[Entry]) -> Iterator[Placed]:
    """Place each public entry. What goes on the sheets straight after a mission is its debrief, and so part of it."""
    over, since, in_mission, has_balance = 0, 0, False, False  # `over` is the latest downtime whose mission has begun
    joined: dict[Id, int] = {}  # the first mission to begin after each character was first named
    follows_mission = False  # only rewards have come since its start or end
    for entry in log:
        if entry.topic is Topic.MISSION:
            over = entry.downtime
        is_spoil = bool(entry.who) and entry.topic in SPOILS and not entry.endeavour
        in_mission = entry.downtime == over or (in_mission and is_spoil)
        downtime = over if in_mission else entry.downtime
        next_mission = downtime + 1 if in_mission else downtime
        first_missions = [joined.setdefault(named, next_mission) for named in entry.ids]
        is_new = first_missions[:1] == [next_mission]
        if entry.shared_balances:
            setting_up, has_balance = not (has_balance or _has_recap(entry)), True
        else:
            setting_up = is_new and entry.topic is Topic.SHEET
        is_reward = follows_mission and entry.topic is Topic.MONEY and is_spoil and not entry.subject
        yield Placed(entry, downtime, in_mission, setting_up, is_reward, since)
        since, follows_mission = max(since, entry.day), entry.topic is Topic.MISSION or is_reward


def _each_thing_once(state: State, stretch: list[Placed], *, current: bool) -> list[Placed]:
    """Working backwards, drop whatever a later entry, or the standings, will tell better."""
    endeavours = {e.number for e in state.endeavours} if current else set()
    live = {misfortune.id for misfortune in misfortunes.unfinished(state)} if current else set()
    missions: set[int] = set()
    kept = []
    for place in reversed(stretch):
        entry = place.entry
        match entry.topic:
            case Topic.DECLARATION if entry.endeavour:
                superseded = entry.endeavour in endeavours
            case Topic.MISFORTUNE:
                superseded = not (live.isdisjoint(entry.ids) or entry.shared_balances)
            case Topic.MISSION:
                superseded = entry.downtime in missions
                missions.add(entry.downtime)
            case _:
                superseded = place.setting_up
        if entry.topic in ENDINGS or any(entry.what in wording for wording in (CALLS_OFF, TAKES_BACK, OLD_BRIEF)):
            endeavours.add(entry.endeavour)
        if entry.topic in (Topic.MISFORTUNE, Topic.REPORT):
            live.update(entry.ids)
        if is_worth_telling(entry) and not superseded:
            kept.append(place)
    return kept[::-1]


def _owner(entry: Entry) -> Link | None:
    """The character or group in whose paragraph an entry belongs. Reports and changes to shared accounts have none."""
    if entry.topic in (Topic.REPORT, Topic.MISFORTUNE) or entry.shared_balances:
        return None
    return entry.subject or (Link(entry.who[0], entry.ids[0]) if len(entry.who) == 1 and entry.ids else None)


def _worsening(steps: list[Entry], names: Names) -> str:
    """Misfortunes' steps with nothing to tell between them, as one sentence with their whole cost."""
    latest = {tuple(entry.ids): entry for entry in steps}
    text = listing(_sentence(entry, names).removesuffix(".") for entry in latest.values())
    for account in full_rulebook().accounts:
        if balances := [balance for entry in steps for balance in entry.balances if balance.account == account.key]:
            cost = -sum(balance.change for balance in balances)
            text += f"; {account.title} falls by {figure(cost)} to {figure(balances[-1].value)}"
    return sentence(text)


def _in_order(entries: Iterable[Entry], names: Names, word: Callable[[Entry, Names], str] = _sentence) -> Iterator[str]:
    for worsens, grouped in groupby(entries, lambda entry: entry.what in misfortunes.WORSENS):
        run = list(grouped)
        yield from [_worsening(run, names)] if worsens else (word(entry, names) for entry in run)


def _paragraphs(state: State, part: list[Placed], names: Names) -> list[Paragraph]:
    """A mission's story and rewards, any events, a paragraph for each character and group, and the rest in order."""
    stories = [MissionStory("", place.entry.text) for place in part if place.entry.what in RECOUNTED]
    entries = [place for place in part if place.entry.what not in RECOUNTED and place.entry.topic is not Topic.MISSION]
    rewards = " ".join(_sentence(place.entry, names) for place in entries if place.is_reward)
    owned: dict[str, list[Entry]] = {who.id: [] for who in state.characters}
    titles, scene, alone = {}, [], []
    for entry in (place.entry for place in entries if not place.is_reward):
        if (what := known(entry)) and what[1].sets_scene and not entry.shared_balances:
            scene.append(Paragraph("", _sentence(entry, names)))
        elif owner := _owner(entry):
            owned.setdefault(owner.id or owner.name, []).append(entry)
            titles[owner.id or owner.name] = names.get(owner.id, owner.name)
        else:
            alone.append(entry)
    told = {key: paragraph for key, own in owned.items() if own and (paragraph := doings(titles[key], own, names))}
    # A group's upkeep answers to its shared account, so whatever moved that is told first.
    moved = any(entry.shared_balances for entry in alone)
    last = [key for key in told if moved and not CHARACTERS.by_id(state, key)]
    return [
        *stories,
        *([Paragraph("", rewards)] if rewards else []),
        *scene,
        *(paragraph for key, paragraph in told.items() if key not in last),
        *(Paragraph("", text) for text in _in_order(alone, names)),
        *(told[key] for key in last),
    ]


def _part_of(place: Placed) -> tuple[int, bool]:
    return place.downtime, place.in_mission


def _period(state: State, part: list[Placed], first_told: Entry) -> str:
    """All the days that a downtime or mission took, with or without anything to tell of them."""
    first = dates.date_of(state, structs.replace(first_told, day=part[0].since))
    last = dates.date_of(state, max(reversed([place.entry for place in part]), key=lambda entry: entry.day))
    return first if first == last else f"{first} to {last}"


def _mission_title(state: State, part: list[Placed]) -> str:
    edges = (place.entry.what for place in reversed(part) if place.entry.what in STARTS or place.entry.what in ENDS)
    name = next((str(what.figures["mission"]) for what in edges if what), "")
    return name or capital(worded(state, "the {mission}"))


def _episodes(state: State, stretch: list[Placed], names: Names, *, current: bool) -> Iterator[Episode]:
    """One episode for each downtime and each mission that has something to tell."""
    whole = {key: list(part) for key, part in groupby(stretch, _part_of)}
    worth_telling = _each_thing_once(state, stretch, current=current)
    for (number, in_mission), grouped in groupby(worth_telling, _part_of):
        part = list(grouped)
        paragraphs, last = _paragraphs(state, part, names), part[-1].entry
        if last.topic is Topic.MISSION and not paragraphs and (last.what not in STARTS or part == worth_telling):
            paragraphs = [Paragraph("", _sentence(last, names))]
        if paragraphs:
            title = _mission_title(state, part) if in_mission else f"Downtime {number}"
            yield Episode(title, _period(state, whole[number, in_mission], part[0].entry), paragraphs)


def _story_first(state: State, episodes: list[Episode]) -> list[Episode]:
    """Open with the story, if there is just one. With a shared account the rest keeps its order, so that it adds up."""
    with_stories = [episode for episode in episodes if isinstance(episode.paragraphs[0], MissionStory)]
    if len(with_stories) != 1 or with_stories[0] is episodes[0]:
        return episodes
    (mission,) = with_stories
    if not any(account.group for account in rulebook(state).accounts):
        at = episodes.index(mission)
        return [
            mission,
            *(past._replace(title=f"Earlier: {past.title}") for past in episodes[:at]),
            *episodes[at + 1 :],
        ]
    rest = Episode(capital(worded(state, "the {mission}")), mission.period, mission.paragraphs[1:])
    others = (rest if episode is mission else episode for episode in episodes)
    return [Episode(mission.title, "", mission.paragraphs[:1]), *(episode for episode in others if episode.paragraphs)]


def _correction(corrected: Sequence[Entry], names: Names) -> Paragraph:
    """One line for all that has been corrected since it was told: the results, or failing those the first entry."""
    results = [entry for entry in corrected if is_worth_telling(entry) or entry.topic in ENDINGS] or corrected[:1]
    results = [entry for entry in results if entry.topic is not Topic.DECLARATION] or results
    downtimes = sorted({entry.downtime for entry in results})
    lead = f"Correction to downtime {listing(map(str, downtimes))}:"
    return Paragraph(lead, " ".join(_in_order(results, names, _sentence_with_price)))


def _figures(state: State, places: Sequence[Placed], start: int, *, current: bool) -> Iterator[Paragraph]:
    """Each account that the whole table shares, and how it has moved since the place `start`."""
    today = {shown.account: shown.value for shown in roster.header(state).figures} if current else {}
    for account in (account for account in rulebook(state).accounts if account.group):
        was = now = None
        for at, place in enumerate(places):
            for balance in (balance for balance in place.entry.balances if balance.account == account.key):
                now = balance.value
                if at < start or was is None:
                    was = now if at < start or place.setting_up else now - balance.change
        if (now := today.get(account.key, now)) is not None:
            was = now if was is None else was
            change = f"{'up' if now > was else 'down'} {abs(now - was):,} from {figure(was)}"
            yield Paragraph(account.title, f"stands at {figure(now)}, {'unchanged' if now == was else change}.")


def _standings(state: State) -> Iterator[Paragraph]:
    listed: Facts = ()
    for game in rulebook(state).games:
        listed += game_views(game).standings(state, [e for e in state.endeavours if e.game == game.key])
    listed += facts(("Debts", roster.debts(state))) + clocks.standings(state)
    listed += facts((worded(state, "{Mission} under way"), [state.mission] if state.mission else []))
    return (Paragraph(f"{fact.heading}:", sentence(capital("; ".join(fact.items)))) for fact in listed)


def compose(
    true_state: State, log: Sequence[Entry], stretch: range, corrected: Sequence[Entry] = (), *, current: bool
) -> Recap:
    """The recap of a stretch of the public entries. With `current`, it ends with how things stand today."""
    state, public = redaction.for_players(true_state), [entry for entry in log if not entry.secret]
    names, places = todays_names(state, public), list(placed(public[: stretch.stop]))
    seen = redaction.open_entries(true_state, public[stretch.start : stretch.stop])
    retelling = [place._replace(entry=entry) for place, entry in zip(places[stretch.start :], seen, strict=True)]
    downtime = retelling[-1].downtime if retelling else state.downtime
    parts = _story_first(state, list(_episodes(state, retelling, names, current=current)))
    if corrected:
        correction = _correction(list(redaction.open_entries(true_state, corrected)), names)
        opens_with_story = bool(parts) and isinstance(parts[0].paragraphs[0], MissionStory)
        parts.insert(1 if opens_with_story else 0, Episode("Put right", "", [correction]))
    parts = parts or [Episode(f"Downtime {downtime}", "", [Paragraph("", "Nothing of note is recorded.")])]
    figures = _figures(state, places, stretch.start, current=current)
    if standings := [*figures, *(_standings(state) if current else ())]:
        parts.append(Episode("How things stand" if current else "How things stood", "", standings))
    return Recap(state.title, parts)
