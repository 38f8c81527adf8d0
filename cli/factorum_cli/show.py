"""`show`: a campaign as text or JSON."""

import textwrap
from collections.abc import Iterator, Sequence

import click
import msgspec

from factorum_cli.arguments import campaign_name
from factorum_core import misfortunes, sheets
from factorum_core.endeavours import kind_of
from factorum_core.model import dates
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views import document, facts, gm
from factorum_saves import players
from factorum_saves.store.home import Home

LOG_LINES = 20


def _section(title: str, told: facts.Facts) -> Iterator[str]:
    yield from ("", title)
    for heading, text in told:
        yield from textwrap.wrap(f"{heading:<10} {text}", 100, initial_indent="  ", subsequent_indent=" " * 13)


def as_text(state: State, log: Sequence[Entry], *, secrets: bool) -> Iterator[str]:
    yield f"{state.title} · {dates.date(state)} · downtime {state.downtime} · phase: {state.phase}"
    for who in state.characters:
        yield from _section(who.name, facts.sheet(state, who))
    if shared := facts.party(state):
        yield from _section("The party", shared)
    if sheets.uses_profit(state):
        yield from _section("The dynasty", facts.dynasty(state))
    for e in state.endeavours:
        title = f"Endeavour {e.id}: {kind_of(e).label(e)} · {facts.status(state, e)}"
        yield from _section(title, facts.endeavour(state, e, secrets=secrets))
    for each in state.misfortunes:
        if misfortunes.finished(each):
            hidden = ", hidden" if each.hidden else ""
            yield from _section(f"Misfortune: {each.name} · {misfortunes.toll(each)}, {each.state}{hidden}", [])
        else:
            yield from _section(f"Misfortune: {each.name}", facts.misfortune(state, each))
    yield from (
        "",
        "Log" if len(log) <= LOG_LINES else f"Log (the last {LOG_LINES} entries; `factorum export` gives them all)",
    )
    for entry in log[-LOG_LINES:]:
        number = f"#{entry.number}" if entry.number else ""
        margin = f"{number:<6} " if secrets else ""
        mark = "(secret) " if entry.secret else ""
        yield f"  {margin}{dates.date(state, entry.day, short=True):<8} {mark}{entry.text}"


@click.command()
@campaign_name
@click.option("--gm", "secrets", is_flag=True, help="Include the secrets.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the whole log.")
def show(name: str, secrets: bool, as_json: bool) -> None:
    """Print a campaign as players may see it."""
    snapshot = Home().open(name).read()
    if as_json:
        whole = gm.document(snapshot.state, snapshot.log()) if secrets else document.document(players.whole(snapshot))
        click.echo(msgspec.json.format(msgspec.json.encode(whole)).decode())
    elif secrets:
        click.echo("\n".join(as_text(snapshot.state, list(snapshot.log()), secrets=True)))
    else:
        view = players.recent(snapshot)
        click.echo("\n".join(as_text(view.state, view.log, secrets=False)))
