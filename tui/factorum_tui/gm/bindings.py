"""The key table. The router, the footer, `?` and the manual's page of keys all read it."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_core.engine import phases
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import Endeavour, Misfortune, Stage
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing.spans import Line, fit, styled
from factorum_tui.gm import actions, pages
from factorum_tui.gm.actions import KeyHandler, asks, opens
from factorum_tui.gm.command_line import CommandLine, FilterLine
from factorum_tui.gm.flows import (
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
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import MOVES, Page

PEEK, HELP = "v", "?"
FIRST_HINTS = "zsabuv:"  # where the footer has no room for all


@dataclass(frozen=True)
class Binding:
    keys: tuple[str, ...]
    label: str
    help: str
    action: KeyHandler
    hint: str = ""  # its word in the footer, if it is shown there
    pane: str = ""  # the pane in which it works, if only one
    unavailable: Callable[[DashboardState], str | None] = lambda dash: None

    def applies(self, dash: DashboardState) -> bool:
        return self.pane in ("", dash.pane.title)


def _help(dash: DashboardState, _: str) -> None:
    def lines(width: int) -> list[Line]:
        told: list[Line] = []
        here = [binding for group in GROUPS.values() for binding in group if binding.pane == dash.pane.title]
        for title, group in {f"In the {dash.pane.title} pane": here, **GROUPS}.items():
            bindings = [binding for binding in group if not binding.pane or group is here]
            told += [styled(title, "brass")] if bindings else []
            for binding in bindings:
                why = binding.unavailable(dash)
                told.append(
                    fit(styled(f" {binding.label}", "title"), 15) + styled(binding.help, "dim" if why else "text")
                )
                told += [styled(" " * 15 + f"not now: {why}", "dim")] if why else []
        return [
            *told,
            styled("In a prompt", "brass"),
            *(fit(styled(f" {key}", "title"), 15) + styled(does) for key, does in IN_A_PROMPT),
        ]

    dash.layer = Page("Keys", lines, passes_keys=True)


GROUPS: dict[str, tuple[Binding, ...]] = {
    "Playing": (
        Binding(
            (" ",), "Space", "Open the next thing that needs you; Enter takes its default", opens(choosing.next_thing)
        ),
        Binding(
            ("a",),
            "a",
            "Declare for the character under the cursor, or the party",
            opens(lambda dash: declaring.declare_for(declaring.declarer(dash))),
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
            unavailable=lambda dash: (
                None if any(e.stage is Stage.DECLARED for e in dash.state.endeavours) else "no roll is waiting"
            ),
        ),
        Binding(
            ("t",), "t", "Pass time", asks(timekeeping.pass_time), "time", unavailable=actions.move_refused("advance")
        ),
        Binding(
            ("m",),
            "m",
            "Start or end a mission",
            opens(lambda dash: timekeeping.mission(ending=actions.in_mission(dash))),
            "mission",
            unavailable=lambda dash: None if actions.in_mission(dash) else phases.obstacle(dash.state, "mission start"),
        ),
        Binding(("B",), "B", "Show the mission briefing", lambda dash, _: setattr(dash, "layer", pages.briefing(dash))),
        Binding(
            ("$",),
            "$",
            "Give or take money, or Profit Factor on the dynasty's row",
            opens(lambda dash: adding.giving(dash.subject)),
        ),
        Binding(
            ("z",),
            "z",
            "Resume the prompt that Esc parked",
            actions.resume,
            "resume",
            unavailable=lambda dash: None if dash.parked else "no prompt is parked",
        ),
        Binding(("u",), "u", "Undo", lambda dash, _: dash.run("undo"), "undo"),
        Binding(("U",), "U", "Redo", lambda dash, _: dash.run("redo")),
    ),
    "Editing": (
        Binding(
            ("n",),
            "n",
            "Add a character, skill, item, Patron, base, asset…",
            opens(lambda dash: adding.add_to_roster(dash.subject)),
            "new",
            "Roster",
        ),
        Binding(
            ("e",),
            "e",
            "Edit anything on this sheet, or mark them absent or dead",
            opens(lambda dash: editing.edit_sheet(editing.things_of(dash.subject))),
            "edit",
            "Roster",
        ),
        Binding(
            ("d",),
            "d",
            "Remove something from this sheet",
            opens(lambda dash: editing.remove_from_sheet(editing.things_of(dash.subject))),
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
            ("p",), "p", "Preview the players' display; j turns its pages", lambda dash, _: setattr(dash, "preview", 0)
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
            lambda dash, key: dash.pane.move(dash.visible, MOVES[key]),
        ),
        Binding(("enter",), "Enter", "Details, and why each number is what it is", actions.enter),
        Binding(
            ("/",),
            "/",
            "Filter the pane; in the log, @name, #kind and words",
            lambda dash, _: setattr(dash, "layer", FilterLine(dash)),
        ),
        Binding(("+",), "+", "Zoom the pane", lambda dash, _: setattr(dash, "zoomed", not dash.zoomed)),
        Binding(("escape",), "Esc", "Clear the filter, or the zoom", actions.back),
    ),
    "The campaign": (
        Binding(
            (":",),
            ":",
            "Type a command, with completion and history",
            lambda dash, _: setattr(dash, "layer", CommandLine(dash)),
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
            ("q",), "q", "Quit at once: everything is already saved", lambda dash, _: setattr(dash, "finished", True)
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


def press(dash: DashboardState, key: str) -> None:
    for binding in BINDINGS:
        if key in binding.keys and binding.applies(dash):
            if why := binding.unavailable(dash):
                raise Refusal(why)
            binding.action(dash, key)
            return


def _hints(dash: DashboardState, pane: str) -> list[tuple[str, str]]:
    return [
        (each.label, each.hint) for each in BINDINGS if each.hint and each.pane == pane and not each.unavailable(dash)
    ]


def pane_hints(dash: DashboardState) -> str:
    return " · ".join(f"{label} {hint}" for label, hint in _hints(dash, dash.pane.title))


def footer(dash: DashboardState) -> list[tuple[str, str]]:
    """The next step, then the keys that work now, those most needed first."""
    step, hinted = choosing.next_label(dash), sorted(_hints(dash, ""), key=lambda pair: pair[0] not in FIRST_HINTS)
    return [("Space", step if len(step) <= 32 else step[:31] + "…"), *hinted, ("?", "help")]
