"""What the dashboard says has happened: after its own step, and after someone else's undo."""

from msgspec import Struct, field
from rich.cells import cell_len, set_cell_size

from factorum_core.common.roll import ROLLS
from factorum_core.model import dates
from factorum_core.model.log import Entry, Topic
from factorum_core.model.text import capital
from factorum_core.model.wording import Narrator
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


def _group_roll(entry: Entry) -> list[tuple[str, Role]]:
    """A roll for which several characters test, as a table with a row for each. Any other entry has none."""
    if not entry.what or entry.what not in ROLLS or len({test.who_id for test in entry.tests}) < 2:
        return []
    names, skills = (max(cell_len(getattr(test, column)) for test in entry.tests) for column in ("who", "skill"))
    heading = Narrator().fill("{title:capital}. {result}", entry.what)
    rows: list[tuple[str, Role]] = [
        (
            f"{set_cell_size(test.who, names)}  {set_cell_size(test.skill, skills)}  {test.told()}",
            "good" if test.success else "bad",
        )
        for test in entry.tests
    ]
    return [(heading, "strong"), *rows]


def done(result: Result, visible: VisibleCampaign) -> Notice:
    shown = [entry for entry in result.entries if visible.secrets or not entry.secret]
    lines: list[tuple[str, Role]] = [(result.notice, "text")] if result.notice else []
    for entry in shown:
        lines += _group_roll(entry) or [(entry.text, _tone(entry))]
    rolled = {entry.endeavour for entry in shown if entry.topic is Topic.ROLL}
    lines += [(text, "brass") for text in visible.promises(rolled)]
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
