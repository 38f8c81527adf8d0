"""The key table. The router, the footer, `?` and the manual's page of keys all read it."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_core import phases
from factorum_core.errors import Refusal
from factorum_core.log import Entry
from factorum_core.state import Endeavour, Misfortune, Phase, Stage
from factorum_saves.inbox import Proposal
from factorum_tui.dashboard import pages
from factorum_tui.dashboard.desk import Desk, DeskFlow, Notice
from factorum_tui.dashboard.flows import (
    adding,
    amending,
    choosing,
    declaring,
    editing,
    ordering,
    proposals,
    rolling,
    running,
    timekeeping,
    transfer,
)
from factorum_tui.dashboard.lines import CommandLine, FilterLine
from factorum_tui.dashboard.panes import FINISHED
from factorum_tui.drawing.ink import Line, fit, ink
from factorum_tui.prompt.page import Page

FAR = 10**9
FOOTER_ORDER = "zsabuvt:Rm"
Action = Callable[[Desk, str], object]


@dataclass(frozen=True)
class Binding:
    keys: tuple[str, ...]
    label: str
    help: str
    action: Action
    hint: str = ""  # its word in the footer, if it is shown there
    pane: str = ""  # the pane in which it works, if only one
    unavailable: Callable[[Desk], str | None] = lambda desk: None

    def applies(self, desk: Desk) -> bool:
        return self.pane in ("", desk.pane.title)


def opens(choose: Callable[[Desk], DeskFlow]) -> Action:
    return lambda desk, _: desk.ask(choose(desk))


def asks(flow: DeskFlow) -> Action:
    return lambda desk, _: desk.ask(flow)


def _focus(desk: Desk, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    desk.pane = desk.panes[int(key) - 1 if key.isdigit() else (desk.panes.index(desk.pane) + step) % len(desk.panes)]


MOVES = {
    "j": 1,
    "down": 1,
    "k": -1,
    "up": -1,
    "pagedown": 10,
    "pageup": -10,
    "g": -FAR,
    "home": -FAR,
    "G": FAR,
    "end": FAR,
}


def _enter(desk: Desk, _: str) -> None:
    if isinstance(subject := desk.subject, Proposal):
        desk.ask(proposals.hear(subject))
    elif subject == FINISHED:
        desk.misfortunes.unfolded = not desk.misfortunes.unfolded
    elif subject is not None:
        desk.layer = pages.why(desk)


def _back(desk: Desk, _: str) -> None:
    if desk.pane.filter:
        desk.pane.filter = ""
    else:
        desk.zoomed = False


def _endeavour(on_one: Callable[[int], DeskFlow]) -> Action:
    def choose(desk: Desk) -> DeskFlow:
        subject = desk.subject
        assert isinstance(subject, Endeavour | Proposal)
        return proposals.hear(subject) if isinstance(subject, Proposal) else on_one(subject.id)

    return opens(choose)


def _misfortune(on_one: Callable[[str], DeskFlow]) -> Action:
    def choose(desk: Desk) -> DeskFlow:
        assert isinstance(desk.subject, Misfortune)
        return on_one(desk.subject.name)

    return opens(choose)


def _amend(desk: Desk) -> DeskFlow:
    assert isinstance(desk.subject, Entry)
    return amending.amend(desk.subject)


def _resume(desk: Desk, _: str) -> None:
    assert desk.parked
    desk.parked.reopen()
    desk.layer, desk.parked = desk.parked, None


def _lift(desk: Desk, _: str) -> None:
    desk.lifted = not desk.lifted
    told = "Secrets stay on screen until V is pressed again." if desk.lifted else "Secrets are veiled again."
    desk.notice = Notice("The veil", [(told, "text")], "secret")


def _theme(desk: Desk, _: str) -> None:
    light = not desk.preferences.light
    desk.remember(lambda kept: setattr(kept, "light", light))


def _help(desk: Desk, _: str) -> None:
    def lines(width: int) -> list[Line]:
        told: list[Line] = []
        here = [binding for group in GROUPS.values() for binding in group if binding.pane == desk.pane.title]
        for title, group in {f"In the {desk.pane.title} pane": here, **GROUPS}.items():
            bindings = [binding for binding in group if not binding.pane or group is here]
            told += [ink(title, "brass")] if bindings else []
            for binding in bindings:
                why = binding.unavailable(desk)
                told.append(fit(ink(f" {binding.label}", "title"), 15) + ink(binding.help, "dim" if why else "text"))
                told += [ink(" " * 15 + f"not now: {why}", "dim")] if why else []
        return [
            *told,
            ink("In a prompt", "brass"),
            *(fit(ink(f" {key}", "title"), 15) + ink(does) for key, does in IN_A_PROMPT),
        ]

    desk.layer = Page("Keys", lines, passes_keys=True)


def _needs_row(*sorts: type) -> Callable[[Desk], str | None]:
    return lambda desk: None if isinstance(desk.subject, sorts) else "the cursor is not on one"


def _move_refused(move: str) -> Callable[[Desk], str | None]:
    return lambda desk: phases.obstacle(desk.state, move)


def _order_refused(desk: Desk) -> str | None:
    return phases.a_short_one_is_due(desk.state, None)


def _no_files(desk: Desk) -> str | None:
    return "a guest's dashboard has this campaign and no files" if desk.guest else None


def _in_mission(desk: Desk) -> bool:
    return desk.state.phase is Phase.MISSION


GROUPS: dict[str, tuple[Binding, ...]] = {
    "Playing": (
        Binding(
            (" ",), "Space", "Open the next thing that needs you; Enter takes its default", opens(choosing.next_thing)
        ),
        Binding(
            ("a",),
            "a",
            "Declare for the character under the cursor, or the party",
            opens(lambda desk: declaring.declare_for(declaring.declarer(desk))),
            "declare",
            unavailable=_move_refused("declare"),
        ),
        Binding(("s",), "s", "Spend a boon", asks(timekeeping.spend), "spend", unavailable=_move_refused("spend")),
        Binding(
            ("b",),
            "b",
            "Give a background order; on a misfortune, against it",
            opens(ordering.order_here),
            "order",
            unavailable=_order_refused,
        ),
        Binding(("r",), "r", "Roll, or correct a roll", opens(choosing.roll_here)),
        Binding(
            ("R",),
            "R",
            "Let the program roll all that wait",
            asks(rolling.roll_all),
            "roll all",
            unavailable=lambda desk: (
                None if any(e.stage is Stage.DECLARED for e in desk.state.endeavours) else "no roll is waiting"
            ),
        ),
        Binding(("t",), "t", "Pass time", asks(timekeeping.pass_time), "time", unavailable=_move_refused("advance")),
        Binding(
            ("m",),
            "m",
            "Start or end a mission",
            opens(lambda desk: timekeeping.mission(ending=_in_mission(desk))),
            "mission",
            unavailable=lambda desk: None if _in_mission(desk) else phases.obstacle(desk.state, "mission start"),
        ),
        Binding(("B",), "B", "Show the mission briefing", lambda desk, _: setattr(desk, "layer", pages.briefing(desk))),
        Binding(
            ("$",),
            "$",
            "Give or take money, or Profit Factor on the dynasty's row",
            opens(lambda desk: adding.giving(desk.subject)),
        ),
        Binding(
            ("z",),
            "z",
            "Resume the prompt that Esc parked",
            _resume,
            "resume",
            unavailable=lambda desk: None if desk.parked else "no prompt is parked",
        ),
        Binding(("u",), "u", "Undo", lambda desk, _: desk.acknowledge(desk.campaign.run("undo")), "undo"),
        Binding(("U",), "U", "Redo", lambda desk, _: desk.acknowledge(desk.campaign.run("redo"))),
    ),
    "Editing": (
        Binding(
            ("n",),
            "n",
            "Add a character, skill, item, Patron, base, asset…",
            opens(lambda desk: adding.add_to_roster(desk.subject)),
            "new",
            "Roster",
        ),
        Binding(
            ("e",),
            "e",
            "Edit anything on this sheet, or mark them absent or dead",
            opens(lambda desk: editing.edit_sheet(editing.things_of(desk.subject))),
            "edit",
            "Roster",
        ),
        Binding(
            ("d",),
            "d",
            "Remove something from this sheet",
            opens(lambda desk: editing.remove_from_sheet(editing.things_of(desk.subject))),
            "remove",
            "Roster",
        ),
        Binding(("n",), "n", "Declare, choosing for whom", asks(choosing.new_endeavour), "", "Endeavours"),
        Binding(
            ("e",),
            "e",
            "Settle, roll again, assist or adjust it",
            _endeavour(running.act_on),
            "edit",
            "Endeavours",
            _needs_row(Endeavour, Proposal),
        ),
        Binding(
            ("d",),
            "d",
            "Cancel it",
            _endeavour(editing.cancel),
            "cancel",
            "Endeavours",
            _needs_row(Endeavour, Proposal),
        ),
        Binding(
            ("n",),
            "n",
            "Start a misfortune",
            asks(adding.new_misfortune),
            "new",
            "Misfortunes",
        ),
        Binding(
            ("e",),
            "e",
            "Edit, show, open or overrule it",
            _misfortune(editing.edit_misfortune),
            "edit",
            "Misfortunes",
            _needs_row(Misfortune),
        ),
        Binding(
            ("d",),
            "d",
            "End or remove it",
            _misfortune(editing.end_misfortune),
            "end",
            "Misfortunes",
            _needs_row(Misfortune),
        ),
        Binding(("n",), "n", "Write a note, open or secret", asks(adding.note), "note", "Log"),
        Binding(
            ("e",),
            "e",
            "Correct this entry's command, and run the later ones again",
            opens(_amend),
            "correct",
            "Log",
            _needs_row(Entry),
        ),
    ),
    "Secrets": (
        Binding(
            ("v",),
            "v",
            "Peek behind the veil until the next key",
            lambda desk, _: setattr(desk, "peeking", True),
            "peek",
        ),
        Binding(("V",), "V", "Lift the veil, or lower it", _lift),
        Binding(("p",), "p", "Preview the players' display", lambda desk, _: setattr(desk, "previewing", True)),
    ),
    "Moving": (
        Binding(("1", "2", "3", "4"), "1 2 3 4", "Roster, Endeavours, Misfortunes, Log", _focus),
        Binding(("tab", "shift+tab", "h", "l", "left", "right"), "Tab h l ← →", "The next or previous pane", _focus),
        Binding(
            tuple(MOVES),
            "j k ↑ ↓ g G",
            "Down, up, first, last; also Page Up and Page Down",
            lambda desk, key: desk.pane.move(desk.sight, MOVES[key]),
        ),
        Binding(("enter",), "Enter", "Details, and why each number is what it is", _enter),
        Binding(
            ("/",),
            "/",
            "Filter the pane; in the log, @name, #kind and words",
            lambda desk, _: setattr(desk, "layer", FilterLine(desk)),
        ),
        Binding(("+",), "+", "Zoom the pane", lambda desk, _: setattr(desk, "zoomed", not desk.zoomed)),
        Binding(("escape",), "Esc", "Clear the filter, or the zoom", _back),
    ),
    "The campaign": (
        Binding(
            (":",),
            ":",
            "Type a command, with completion and history",
            lambda desk, _: setattr(desk, "layer", CommandLine(desk)),
            "cmd",
        ),
        Binding(("c",), "c", "Choose any command from a list, and be guided through it", asks(choosing.any_command)),
        Binding(("o",), "o", "House rules, the title and the Imperial date", asks(editing.house_rules)),
        Binding(
            ("i",), "i", "Import characters, homebrew or a backup", asks(transfer.import_files), unavailable=_no_files
        ),
        Binding(("x",), "x", "Export the chronicle, or copy the recap", asks(transfer.export)),
        Binding(("C",), "C", "List, switch or start campaigns", asks(transfer.campaigns), unavailable=_no_files),
        Binding(("T",), "T", "Switch between the dark and light themes", _theme),
        Binding(("?",), "?", "This list", _help),
        Binding(
            ("q",), "q", "Quit at once: everything is already saved", lambda desk, _: setattr(desk, "finished", True)
        ),
    ),
}
IN_A_PROMPT = (
    ("Enter", "Accept the answer; on the last one, commit"),
    ("letters ↑ ↓", "Filter and choose; a name that matches nothing is new"),
    ("digits", "The real die; a blank lets the program roll"),
    ("Tab", "The optional fields: helpers, a modifier, sealed dice…"),
    ("Backspace", "On an empty field, step back"),
    ("Esc", "Close it; one that is half filled is parked for z"),
)
BINDINGS = [binding for group in GROUPS.values() for binding in group]


def press(desk: Desk, key: str) -> None:
    for binding in BINDINGS:
        if key in binding.keys and binding.applies(desk):
            if why := binding.unavailable(desk):
                raise Refusal(why)
            binding.action(desk, key)
            return


def _hints(desk: Desk, pane: str) -> list[tuple[str, str]]:
    return [
        (each.label, each.hint) for each in BINDINGS if each.hint and each.pane == pane and not each.unavailable(desk)
    ]


def pane_hints(desk: Desk) -> str:
    return " · ".join(f"{label} {hint}" for label, hint in _hints(desk, desk.pane.title))


def footer(desk: Desk) -> list[tuple[str, str]]:
    """The next step, then the keys that work now, those most needed first."""
    step, hinted = choosing.next_label(desk), sorted(_hints(desk, ""), key=lambda pair: FOOTER_ORDER.index(pair[0]))
    return [("Space", step if len(step) <= 32 else step[:31] + "…"), *hinted, ("?", "help")]
