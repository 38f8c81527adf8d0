"""What the dashboard says has happened: after its own step, and after someone else's undo."""

from msgspec import Struct, field

from factorum_core.model import dates
from factorum_core.model.log import Entry, Topic
from factorum_core.model.text import capital
from factorum_saves.history.steps import History, Result
from factorum_tui.drawing.spans import Role
from factorum_tui.gm.visible import VisibleCampaign


class Notice(Struct):
    """A message that shows until the next key, which still does whatever it does."""

    title: str
    lines: list[tuple[str, Role]] = field(default_factory=list)
    role: Role = "good"


def refused(reason: object) -> Notice:
    return Notice("Not done", [(capital(str(reason)), "bad")], "bad")


def _tone(entry: Entry) -> Role:
    if entry.secret:
        return "secret"
    if len(entry.tests) == 1:
        return "good" if entry.tests[0].success else "bad"
    return "bad" if entry.topic is Topic.MISFORTUNE else "strong"


def done(result: Result, visible: VisibleCampaign) -> Notice:
    shown = [entry for entry in result.entries if visible.secrets or not entry.secret]
    lines: list[tuple[str, Role]] = [(result.notice, "text")] if result.notice else []
    lines += [(entry.text, _tone(entry)) for entry in shown]
    rolled = {entry.endeavour for entry in shown if entry.topic is Topic.ROLL}
    lines += [(f"It will bring: {text}", "brass") for text in visible.promises(rolled)]
    if any(entry.topic is Topic.TIME for entry in shown) and (left := visible.state.days_left):
        lines.append((f"Stopped {dates.span(left)} short. Space offers the rest.", "brass"))
    # A hidden misfortune's ordinary steps are not announced, or onlookers would learn that there is one.
    unseen = [entry for entry in result.entries if entry not in shown]
    if visible.ran_out_unseen(unseen):
        lines.append(("A clock behind the veil has run out: v peeks, V lifts it.", "secret"))
    elif any(not shown or entry.topic is not Topic.MISFORTUNE for entry in unseen):
        lines.append(("Written behind the veil: v peeks, V lifts it.", "secret"))
    return Notice("Done", lines or [(result.nothing_new(), "dim")])


def undone_elsewhere(before: History, now: History) -> list[str]:
    """A word on each step that was done and no longer is, unless a correction has only rewritten it."""
    kept = {(step.number, tuple(step.lines)) for latest in now.done for step in (latest, *latest.replaced)}
    oldest = now.done[0].number if now.done else 0
    gone = (step for step in before.done if step.number >= oldest and (step.number, tuple(step.lines)) not in kept)
    rewritten = {step.number for step in now.done} if before.done and before.done[-1].replaced else set()
    return [f"Undone elsewhere: {step.description()}" for step in gone if step.replaced or step.number not in rewritten]
