"""An endeavour in words: where it stands, its odds, and what it will bring."""

from collections import Counter
from typing import NamedTuple

from factorum_core import effects, orders, sheets
from factorum_core.endeavours import background, kind_of
from factorum_core.engine import apply as engine
from factorum_core.engine.commands import Command
from factorum_core.model import dates
from factorum_core.model.checks import D100, Check
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import count, figure, listing, signed
from factorum_core.views.facts.headed import SEALED, Facts, listed


class Progress(NamedTuple):
    done: int
    coming: int  # rolled, but not yet resolved
    whole: int


def doers(e: Endeavour) -> str:
    return "party" if kind_of(e).scope == "group" else e.who


def progress(state: State, e: Endeavour) -> Progress | None:
    """An order is measured against its standard time only, so that the bar tells nothing of its true length."""
    if e.order and e.order.chance is not None:
        return Progress(state.day - e.order.began, 0, e[background.DAYS])
    project = kind_of(e).project(state, e)
    if project is None:
        return None
    after = project.progress
    for test in e.tests:
        after = effects.extended(state, after, test)
    return Progress(min(project.progress, after), max(after - project.progress, 0), project.needed)


def status(state: State, e: Endeavour) -> str:
    """Where an endeavour stands, in a few words."""
    if e.stage is Stage.DECLARED:
        checks = _waiting_checks(state, e)
        return f"roll vs {figure(checks[0].target)}" if len(checks) == 1 else "to roll"
    if e.order:
        gone, standard = state.day - e.order.began, e[background.DAYS]
        if e.stage is Stage.DUE:
            return "report held" if e.order.held else "report waits"
        clock = (
            f"{gone // dates.MONTH}/{standard // dates.MONTH} mo"
            if standard % dates.MONTH == 0 and standard > dates.MONTH
            else f"{gone}/{standard} d"
        )
        return f"{e.order.chance}% {'overdue' if gone > standard else clock}"
    if e.long:
        return "due" if e.stage is Stage.DUE else f"in {count(e.missions, 'mission')}"
    result = ""
    if work := progress(state, e):
        result = f"{work.done + work.coming}/{work.whole} SL"
    elif len(e.tests) == 1:
        result = e.tests[0].margin if e.tests[0].success else "fumbled" if e.tests[0].fumble else "failed"
    elif e.tests:
        result = f"{sum(test.success for test in e.tests)}/{len(e.tests)} pass"
    return f"{result} due".strip() if e.stage is Stage.DUE else result or "underway"


def outlook(state: State, e: Endeavour) -> list[str]:
    try:
        return kind_of(e).outlook(state, e)
    except MissingSkill as missing:
        return [f"{missing.who}'s {missing.skill} will be asked for"]


def _waiting_checks(state: State, e: Endeavour) -> list[Check]:
    try:
        return kind_of(e).checks(state, e) if e.stage is Stage.DECLARED else []
    except MissingSkill:
        return []


def forecast(state: State, e: Endeavour) -> list[str]:
    """The working of each target, and then the odds, before an endeavour is rolled."""
    checks = _waiting_checks(state, e)
    targets = [check.working() if len(checks) == 1 else f"{check.who} {figure(check.target)}" for check in checks]
    return [" · ".join(each) for each in (targets, outlook(state, e)) if each]


def gist(state: State, e: Endeavour) -> str:
    """One more line on an endeavour: its dice if it has them, else its odds."""
    if e.tests and not e.order:
        return " · ".join(test.told() if len(e.tests) == 1 else f"{test.who} {test.margin}" for test in e.tests)
    if e.order and e.order.chance is not None:  # whose status already gives the chance
        return " · ".join(outlook(state, e)[:0:-1])
    return " · ".join(outlook(state, e)) or ("no roll" if not e.rolls else "")


def promise(state: State, e: Endeavour) -> str:
    """What a rolled short endeavour will bring, if nothing else changes first."""
    if e.long or not e.tests:  # nothing was rolled, or what it brings is sealed
        return ""
    if (own := kind_of(e).promise(state, e)) is not None:
        return own
    draft = state.copy()
    sheets.endeavour(draft, e.id).stage = Stage.DUE
    try:
        outcome = engine.suppose(draft, Command("resolve", values={"id": e.id}))
    except Refusal:
        return ""
    return " ".join(entry.text for entry in outcome.entries if not entry.secret)


def endeavour(state: State, e: Endeavour, *, secrets: bool = False) -> Facts:
    kind, waiting = kind_of(e), _waiting_checks(state, e)
    rewards = [
        f"{signed(e[field])} {noun}"
        for field, noun in ((background.PROFIT, "Profit Factor"), (background.ACHIEVEMENT, "achievement"))
        if e.order and e[field]
    ]
    return [
        *([(SEALED, secret)] if secrets and (secret := kind.secret(state, e)) else []),
        (
            "Aim",
            f"{listing(e.members)}, to {kind.doing(state, e)}"
            + (f", helped by {listing(e.helpers)}" if e.helpers else ""),
        ),
        *(("Target", f"{check.who}: {check.working()}") for check in waiting),
        *(("Rolled", f"{test.who}: {test.working()}; {test.told()}") for test in e.tests),
        *listed(
            Odds=outlook(state, e) if e.long or not e.tests else [],
            Brings=[brings] if (brings := promise(state, e)) else rewards,
            Assists=[f"{test.who} ({test.skill}) {test.verdict}" for test in (e.order.assists if e.order else ())],
        ),
    ]


def working(state: State, e: Endeavour) -> Facts:
    """How an endeavour's odds come about."""
    told = []
    for check in _waiting_checks(state, e):
        faces = [check.roll(die) for die in D100]
        told.append(("Faces", f"{sum(test.success for test in faces)} of the die's 100 faces succeed for {check.who}"))
        if e.order:
            chances = Counter(map(orders.chance, faces))
            told.append(
                ("Chances", " · ".join(f"{chances[each]} give {each}%" for each in sorted(chances, reverse=True)))
            )
        else:
            levels = Counter(test.margin for test in faces if test.success)
            told.append(("Levels", " · ".join(f"{faces} give {margin}" for margin, faces in levels.items())))
    if e.order and e.tests:
        step = f"{'+' if e.tests[0].success else '−'} {orders.PER_DEGREE} × {e.tests[0].margin}"
        ruled = "" if e.order.chance == orders.chance(e.tests[0]) else f", then set to {e.order.chance}% by the GM"
        told.append(
            (
                "Chance",
                f"{orders.BASE_CHANCE} {step}, within 0 to {orders.MAX_CHANCE}, is {orders.chance(e.tests[0])}%{ruled}",
            )
        )
    if e.order:
        lengths = Counter(orders.true_length(e[background.DAYS], die) for die in D100)
        told.append(("Length", " · ".join(f"{share}% {count(days, 'day')}" for days, share in lengths.items())))
    return told
