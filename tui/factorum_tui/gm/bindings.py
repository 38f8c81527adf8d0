"""The key table. The router, the footer, `?` and the manual's page of keys all read it."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common import notes
from factorum_core.engine import agenda, obstacles, phases
from factorum_core.engine.hooks import Job
from factorum_core.engine.keys import Key
from factorum_core.engine.rulebook import Rulebook, rulebook
from factorum_core.language import history_verbs
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.views.types import Cursor
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing.spans import Line, clip, fit, hints, paragraphs, plain, styled, width_of
from factorum_tui.gm import actions, invitations
from factorum_tui.gm.actions import KeyHandler, Obstacle, by_the_rules, needs_row, no_files, opens
from factorum_tui.gm.command_line import CommandLine, FilterLine
from factorum_tui.gm.flows import undoing
from factorum_tui.gm.log_pane import Log
from factorum_tui.gm.panes import Clocks, Endeavours, Pane, Roster
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import MOVES, Page

PEEK, HELP = "v", "?"
LABEL_WIDTH = 15
LEAST_STEP = 20  # the cells that the footer keeps for the next step, whatever else it must leave out
IN_A_PROMPT = (
    ("Enter", "Accept the answer; the last one carries the step out"),
    ("letters ↑ ↓", "Filter and choose; a name that matches nothing is new"),
    ("digits", "The real die; a blank lets the program roll"),
    ("Tab", "The optional fields: a modifier, sealed dice…"),
    ("Backspace", "On an empty field, step back"),
    ("Esc", "Close it; z brings back one that you had half answered"),
)


class Rank(IntEnum):
    """A key's claim to a place in a footer that has no room for all."""

    ESSENTIAL = 0  # the words for the next step are cut to make room for it
    USUAL = 1
    SPARE = 2  # Space gets to it in time


class Binding(Struct, frozen=True):
    keys: tuple[str, ...]
    help: str
    action: KeyHandler
    hint: str = ""  # its word in the footer, if it is shown there
    unavailable: Obstacle = lambda dash: None
    pane: type[Pane] = Pane  # the pane in which it works, if only one
    shown_as: str = ""
    rank: Rank = Rank.USUAL
    of_use: Callable[[DashboardState], bool] = lambda dash: True  # if not, it works but the footer leaves it out

    @property
    def label(self) -> str:
        return self.shown_as or " ".join(self.keys)

    def applies(self, dash: DashboardState) -> bool:
        return isinstance(dash.pane, self.pane)


def key(name: str, help: str, action: KeyHandler, hint: str = "", unavailable: Obstacle = lambda dash: None) -> Binding:
    return Binding((name,), help, action, hint, unavailable)


def _of_a_game(key: Key) -> Binding:
    rank = Rank.ESSENTIAL if key.essential else Rank.USUAL
    return Binding((key.key,), key.help, opens(key.action), key.hint, by_the_rules(key.unavailable), rank=rank)


def _unless_space_offers(job: Job) -> Callable[[DashboardState], bool]:
    return lambda dash: dash.visible.next_task.job is not job


NOTHING_TO_ROLL = by_the_rules(obstacles.roll_obstacle)


def _playing(book: Rulebook) -> tuple[Binding, ...]:
    return (
        Binding(
            (" ",),
            "Open the next thing that needs you; Enter takes the usual answer",
            opens("next"),
            shown_as="Space",
        ),
        Binding(
            ("a",),
            "Declare for the character under the cursor, or the party",
            opens("declare here"),
            "declare",
            by_the_rules(obstacles.declare_obstacle),
            of_use=lambda dash: obstacles.someone_is_free(dash.state),
        ),
        *map(_of_a_game, book.parts(Key)),
        key("r", "Roll, or correct a roll", opens("roll here")),
        Binding(
            ("R",),
            "Let the program roll all that wait",
            opens("roll all"),
            "roll all",
            NOTHING_TO_ROLL,
            rank=Rank.SPARE,
        ),
        key("H", "Open the week, see it or close it; hand rolls to the players", opens("players")),
        Binding(
            ("t",),
            "Pass time",
            opens("pass time"),
            "time",
            by_the_rules(phases.ADVANCE.obstacle),
            rank=Rank.SPARE,
            of_use=_unless_space_offers(Job.TIME),
        ),
        Binding(
            ("m",),
            book.worded("Start or end {a mission}"),
            opens("start or end mission"),
            book.worded("{mission}"),
            by_the_rules(obstacles.mission_obstacle),
            rank=Rank.SPARE,
            of_use=_unless_space_offers(Job.MISSION),
        ),
        key("$", book.summary(notes.give), opens("give here")),
        Binding(
            ("z",),
            "Go back to the question that you closed with Esc",
            actions.resume,
            "resume",
            lambda dash: None if dash.parked else "you have left no question half answered",
            rank=Rank.ESSENTIAL,
        ),
        Binding(("u",), "Undo", lambda dash, _: undoing.undo(dash), "undo", rank=Rank.ESSENTIAL),
        key("U", "Redo", lambda dash, _: dash.run(history_verbs.redo.name, as_seen=True)),
    )


def _within(pane: type[Pane], *bindings: Binding) -> tuple[Binding, ...]:
    return tuple(replace(each, pane=pane) for each in bindings)


ON_A_ROW = needs_row(Cursor, Proposal)
EDITING = (
    *_within(
        Roster,
        key("n", "Add a character, a skill, an item or anything else", opens("add here"), "new"),
        key("e", "Edit anything on this sheet, or mark them absent or dead", opens("edit here"), "edit"),
        key("d", "Remove something from this sheet", opens("remove here"), "remove"),
    ),
    *_within(
        Endeavours,
        key("n", "Declare, choosing for whom", opens("declare for whom")),
        key("e", "Settle, roll again or change it", opens("act on endeavour"), "edit", ON_A_ROW),
        key("d", "Cancel it", opens("end endeavour"), "cancel", ON_A_ROW),
    ),
    *_within(
        Clocks,
        key("n", "Start a misfortune", opens("new clock"), "new"),
        key("e", "Edit, show, open or overrule it", opens("edit clock"), "edit", ON_A_ROW),
        key("d", "End or remove it", opens("end clock"), "end", ON_A_ROW),
    ),
    *_within(
        Log,
        key("n", "Write a note, open or secret, or leave a reminder", opens("write note"), "note"),
        key(
            "e",
            "Correct this entry; all that came after is worked out again",
            opens("amend"),
            "correct",
            needs_row(Entry),
        ),
    ),
)
SECRETS = (
    Binding((PEEK,), "Peek at your secrets, until the next key", actions.peek, "peek", rank=Rank.ESSENTIAL),
    key("P", "Prepare the next evening: what each carries in, and what you can use", actions.next_evening),
    key("V", "Lift the veil, which hides your secrets, or lower it", actions.lift),
    key("p", "Preview the players' display; j turns its pages", lambda dash, _: setattr(dash, "preview", 0)),
)
MOVING = (
    Binding(("1", "2", "3", "4"), "Go to that pane", actions.focus),
    Binding(
        ("tab", "shift+tab", "h", "l", "left", "right"),
        "The next or previous pane",
        actions.focus,
        shown_as="Tab h l ← →",
    ),
    Binding(
        tuple(MOVES),
        "Down, up, first, last; also Page Up and Page Down",
        lambda dash, pressed: dash.pane.move(dash.visible, MOVES[pressed]),
        shown_as="j k ↑ ↓ g G",
    ),
    Binding(("enter",), "Details, and why each number is what it is", actions.enter, shown_as="Enter"),
    key("/", "Filter the pane; in the log, @name, #kind and words", actions.shows(FilterLine)),
    key("+", "Zoom the pane", lambda dash, _: setattr(dash, "zoomed", not dash.zoomed)),
    Binding(("escape",), "Clear the filter, the zoom, or the notice of an undo", actions.back, shown_as="Esc"),
)
CAMPAIGN = (
    key(":", "Type a command, or press Enter to choose one from a list", actions.shows(CommandLine), "cmd"),
    key("o", "House rules, the title, the Imperial date and the game", opens("settings")),
    key(
        "i",
        "Import characters, prices or other tables, homebrew or a backup",
        opens("import"),
        unavailable=no_files,
    ),
    key("x", "Export the recap, sheets, chronicle or a backup", opens("export")),
    key("C", "Open, start, rename or delete a campaign", opens("campaigns"), unavailable=no_files),
    key(
        invitations.KEY,
        "Share with phones and a television, and show their QR codes",
        invitations.press,
        unavailable=invitations.obstacle,
    ),
    key("T", "Switch between the dark and light themes", actions.theme),
    key(HELP, "This list", actions.shows(lambda dash: Page("Keys", partial(_help, dash), passes_keys=True))),
    key("q", "Quit: everything is already saved", lambda dash, _: setattr(dash, "finished", True)),
)


@cache
def groups(book: Rulebook) -> dict[str, tuple[Binding, ...]]:
    return {
        "Playing": _playing(book),
        "Editing": EDITING,
        "Secrets": SECRETS,
        "Moving": MOVING,
        "The campaign": CAMPAIGN,
    }


def in_force(dash: DashboardState) -> list[Binding]:
    """Those of this campaign's games, and of the pane in focus."""
    return [each for group in groups(rulebook(dash.state)).values() for each in group if each.applies(dash)]


def _help(dash: DashboardState, width: int) -> list[Line]:
    def entry(label: str, does: str, *, usable: bool = True) -> list[Line]:
        told = paragraphs([does], width - LABEL_WIDTH, "text" if usable else "dim")
        return [fit(styled("" if at else f" {label}", "title"), LABEL_WIDTH) + line for at, line in enumerate(told)]

    listed = dict(groups(rulebook(dash.state)))
    of_the_pane = [each for each in listed.pop("Editing") if each.applies(dash)]
    lines: list[Line] = []
    for title, group in {f"In the {dash.pane.title} pane": of_the_pane, **listed}.items():
        lines.append(styled(title, "brass"))
        for binding in group:
            why = binding.unavailable(dash)
            lines += entry(binding.label, f"{binding.help} · not now: {why}" if why else binding.help, usable=not why)
    return [
        *lines,
        styled("In a prompt", "brass"),
        *(line for label, does in IN_A_PROMPT for line in entry(label, does)),
    ]


def press(dash: DashboardState, pressed: str) -> None:
    for binding in in_force(dash):
        if pressed in binding.keys:
            if why := binding.unavailable(dash):
                raise Refusal(why)
            binding.action(dash, pressed)
            return


def _hinted(dash: DashboardState, *, of_the_pane: bool) -> list[Binding]:
    hinted = (each for each in in_force(dash) if each.hint and (each.pane is not Pane) == of_the_pane)
    return [each for each in hinted if each.of_use(dash) and not each.unavailable(dash)]


def pane_hints(dash: DashboardState) -> str:
    return " · ".join(f"{each.label} {each.hint}" for each in _hinted(dash, of_the_pane=True))


def footer(dash: DashboardState, width: int) -> list[tuple[str, str]]:
    """The next step, then the keys that are of use now, those most needed first."""

    def around(step: str, keys: list[Binding]) -> list[tuple[str, str]]:
        return [("Space", step), *((each.label, each.hint) for each in keys), (HELP, "help")]

    hinted = sorted(_hinted(dash, of_the_pane=False), key=lambda each: each.rank)
    essential = [each for each in hinted if each.rank is Rank.ESSENTIAL]
    room = max(width - width_of(hints(around("", essential), width)), LEAST_STEP)
    step = styled(agenda.task_label(dash.state, dash.visible.next_task))
    return around(plain(clip(step, room)), hinted)
