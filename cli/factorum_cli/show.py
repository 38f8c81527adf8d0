"""`show`: a campaign as text or JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import islice

import click
import msgspec

from factorum_cli.arguments import campaign_name
from factorum_core.model import dates
from factorum_core.views import document, overview, roster
from factorum_core.views.types import Header, Section
from factorum_saves import players
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.home import Home

LOG_LINES = 20


def _as_text(header: Header, sections: Iterable[Section], log: list[str]) -> Iterator[str]:
    yield f"{header.title} · {header.date} · downtime {header.downtime} · phase: {header.phase}"
    for section in sections:
        yield from ("", section.title)
        for fact in section.facts:
            text = f"{fact.heading:<10} {' · '.join(fact.items)}"
            yield from textwrap.wrap(text, 100, initial_indent="  ", subsequent_indent=" " * 13)
    yield ""
    yield "Log" if len(log) <= LOG_LINES else f"Log (the last {LOG_LINES} entries; `factorum export` gives them all)"
    yield from (f"  {line}" for line in log[-LOG_LINES:])


def _for_players(snapshot: Snapshot) -> Iterator[str]:
    views = players.recent(snapshot)
    return _as_text(views.header(), views.sections(), [f"{line.short_date:<8} {line.text}" for line in views.log()])


def _for_the_gm(snapshot: Snapshot) -> Iterator[str]:
    state, log = snapshot.state, []
    for entry in islice(snapshot.newest_first(), LOG_LINES + 1):
        number, mark = f"#{entry.number}" if entry.number else "", "(secret) " if entry.secret else ""
        log.append(f"{number:<6} {dates.date_of(state, entry, short=True):<8} {mark}{entry.text}")
    return _as_text(roster.header(state), overview.sections(state, secrets=True), log[::-1])


@click.command()
@campaign_name
@click.option("--gm", "secrets", is_flag=True, help="Include the secrets.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the whole log.")
def show(name: str, secrets: bool, as_json: bool) -> None:
    """Print a campaign as players may see it."""
    snapshot = Home().open(name).read()
    if not as_json:
        click.echo("\n".join(_for_the_gm(snapshot) if secrets else _for_players(snapshot)))
        return
    if secrets:
        contents = document.document(*snapshot.whole(), secrets=True)
    else:
        contents = players.with_whole_log(snapshot).document()
    click.echo(msgspec.json.format(msgspec.json.encode(contents)).decode())
