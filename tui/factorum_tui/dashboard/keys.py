"""The key table. The router, the footer, `?` and the manual's page of keys all read it."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_core import phases
from factorum_core.errors import Refusal
from factorum_core.log import Entry
from factorum_core.state import Endeavour, Misfortune, Stage
from factorum_saves.inbox import Proposal
from factorum_tui.dashboard import actions, pages
from factorum_tui.dashboard.actions import Action, asks, opens
from factorum_tui.dashboard.desk import Desk
from factorum_tui.dashboard.flows import (
    adding,
    campaigns,
    choosing,
    declaring,
    editing,
    exporting,
    importing,
    ordering,
    rolling,
    running,
    timekeeping,
)
from factorum_tui.dashboard.lines import CommandLine, FilterLine
from factorum_tui.drawing.ink import Line, fit, ink
from factorum_tui.prompt.page import MOVES, Page

PEEK, HELP = "v", "?"
FIRST_HINTS = "zsabuv:"  # where the footer has no room for all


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
            unavailable=actions.move_refused("declare"),
        ),
        Binding(
            ("s",), "s", "Spend a boon", asks(timekeeping.spend), "spend", unavailable=actions.move_refused("spend")
        ),
        Binding(
            ("b",),
            "b",
            "Give a background order; on a misfortune, against it",
            opens(ordering.order_here),
            "order",
            unavailable=actions.order_refused,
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
        Binding(
            ("t",), "t", "Pass time", asks(timekeeping.pass_time), "time", unavailable=actions.move_refused("advance")
        ),
        Binding(
            ("m",),
            "m",
            "Start or end a mission",
            opens(lambda desk: timekeeping.mission(ending=actions.in_mission(desk))),
            "mission",
            unavailable=lambda desk: None if actions.in_mission(desk) else phases.obstacle(desk.state, "mission start"),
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
            actions.resume,
            "resume",
            unavailable=lambda desk: None if desk.parked else "no prompt is parked",
        ),
        Binding(("u",), "u", "Undo", lambda desk, _: desk.run("undo"), "undo"),
        Binding(("U",), "U", "Redo", lambda desk, _: desk.run("redo")),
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
            actions.on_endeavour(running.act_on),
            "edit",
            "Endeavours",
            actions.needs_row(Endeavour, Proposal),
        ),
        Binding(
            ("d",),
            "d",
            "Cancel it",
            actions.on_endeavour(editing.cancel),
            "cancel",
            "Endeavours",
            actions.needs_row(Endeavour, Proposal),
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
            actions.on_misfortune(editing.edit_misfortune),
            "edit",
            "Misfortunes",
            actions.needs_row(Misfortune),
        ),
        Binding(
            ("d",),
            "d",
            "End or remove it",
            actions.on_misfortune(editing.end_misfortune),
            "end",
            "Misfortunes",
            actions.needs_row(Misfortune),
        ),
        Binding(("n",), "n", "Write a note, open or secret", asks(adding.note), "note", "Log"),
        Binding(
            ("e",),
            "e",
            "Correct this entry's command, and run the later ones again",
            opens(actions.amend),
            "correct",
            "Log",
            actions.needs_row(Entry),
        ),
    ),
    "Secrets": (
        Binding(
            (PEEK,),
            "v",
            "Peek behind the veil until the next key",
            actions.peek,
            "peek",
        ),
        Binding(("V",), "V", "Lift the veil, or lower it", actions.lift),
        Binding(
            ("p",), "p", "Preview the players' display; j turns its pages", lambda desk, _: setattr(desk, "preview", 0)
        ),
    ),
    "Moving": (
        Binding(("1", "2", "3", "4"), "1 2 3 4", "Roster, Endeavours, Misfortunes, Log", actions.focus),
        Binding(
            ("tab", "shift+tab", "h", "l", "left", "right"), "Tab h l ← →", "The next or previous pane", actions.focus
        ),
        Binding(
            tuple(MOVES),
            "j k ↑ ↓ g G",
            "Down, up, first, last; also Page Up and Page Down",
            lambda desk, key: desk.pane.move(desk.sight, MOVES[key]),
        ),
        Binding(("enter",), "Enter", "Details, and why each number is what it is", actions.enter),
        Binding(
            ("/",),
            "/",
            "Filter the pane; in the log, @name, #kind and words",
            lambda desk, _: setattr(desk, "layer", FilterLine(desk)),
        ),
        Binding(("+",), "+", "Zoom the pane", lambda desk, _: setattr(desk, "zoomed", not desk.zoomed)),
        Binding(("escape",), "Esc", "Clear the filter, or the zoom", actions.back),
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
            ("i",),
            "i",
            "Import characters, homebrew or a backup",
            asks(importing.import_files),
            unavailable=actions.no_files,
        ),
        Binding(("x",), "x", "Export the chronicle, or copy the recap", asks(exporting.export)),
        Binding(
            ("C",), "C", "List, switch or start campaigns", asks(campaigns.campaigns), unavailable=actions.no_files
        ),
        Binding(("T",), "T", "Switch between the dark and light themes", actions.theme),
        Binding((HELP,), "?", "This list", _help),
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
    step, hinted = choosing.next_label(desk), sorted(_hints(desk, ""), key=lambda pair: pair[0] not in FIRST_HINTS)
    return [("Space", step if len(step) <= 32 else step[:31] + "…"), *hinted, ("?", "help")]
