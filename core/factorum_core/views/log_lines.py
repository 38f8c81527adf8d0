"""Log entries as they are shown: each dated as it was, and as rows of a spreadsheet."""

from collections.abc import Sequence

from msgspec import Struct

from factorum_core.engine.game import Account
from factorum_core.engine.rulebook import rulebook, worded
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.views.types import LogLine

Cell = str | int | tuple[str, ...] | None


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def line(state: State, entry: Entry) -> LogLine:
    long, short = dates.date_of(state, entry), dates.date_of(state, entry, short=True)
    return LogLine(long, short, entry.topic, entry.text, tuple(entry.tests))


def topic_name(state: State, entry: Entry) -> str:
    return worded(state, "{mission}") if entry.topic is Topic.MISSION else entry.topic.value


def check_downtime(state: State, log: Sequence[Entry], downtime: int | None) -> None:
    known = {entry.downtime for entry in log} | {state.downtime}
    if downtime is not None and downtime not in known:
        extent = f"from downtime {min(known)} to {max(known)}" if len(known) > 1 else f"only to downtime {min(known)}"
        raise Refusal(f"there is no downtime {downtime} in the log, which runs {extent}")


def _balances(entry: Entry, account: Account) -> Cell:
    if not account.group:
        return tuple(f"{own.owner}: {own.value}" for own in entry.balances if own.account == account.key)
    return entry.balance(account.key)


def table(state: State, log: Sequence[Entry], downtime: int | None, *, secrets: bool) -> Table:
    check_downtime(state, log, downtime)
    accounts = sorted(rulebook(state).accounts, key=lambda account: not account.group)
    columns = ("downtime", "day", "date", "topic", "who", "text", "tests", *(account.column for account in accounts))

    def row(entry: Entry) -> tuple[Cell, ...]:
        when = (entry.downtime, entry.day, dates.date_of(state, entry))
        tests = tuple(f"{test.who}: {test.working()}, rolled {test.told()}" for test in entry.tests)
        cells = (*when, topic_name(state, entry), ", ".join(entry.who), entry.text, tests)
        secrecy = ("yes" if entry.secret else "no",) if secrets else ()
        return (*cells, *(_balances(entry, account) for account in accounts), *secrecy)

    rows = [row(entry) for entry in log if downtime in (None, entry.downtime)]
    return Table((*columns, "secret") if secrets else columns, rows)
