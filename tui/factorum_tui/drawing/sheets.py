"""The mission briefing."""

from factorum_core import boons, sheets
from factorum_core.state import Boon, State
from factorum_core.text import signed
from factorum_core.views import facts
from factorum_core.views.briefing import briefing as pages
from factorum_tui.drawing.ink import Line, ink, paragraphs


def _boon(boon: Boon) -> Line:
    if boon.spent:
        return ink(f"  [x] {boons.word(boon)} · spent", "dim")
    return ink("  [ ] " if boons.BOONS[boon.kind].single_use else "   ✦  ", "brass") + ink(boons.word(boon), "good")


def briefing(state: State, width: int) -> list[Line]:
    lines: list[Line] = []
    for page in pages(state):
        told = dict(facts.sheet(state, page.who)) if page.who else {}
        if page.who:
            note = f"Fate {sheets.fate(page.who)} · {page.who.solars:,} {facts.coin(state)}"
        else:
            note = f"{state.base.name}, defences {signed(state.base.defences)}" if state.base else ""
        if page.who or page.boons or note:
            lines += [ink(page.title, "title") + ink(f"  {note}", "dim"), *map(_boon, page.boons)]
            carried = [
                f"{heading}: {told[heading]}" for heading in ("Influence", "Injuries", "Items") if heading in told
            ]
            lines += [ink(" " * 6) + line for line in paragraphs(carried, width - 6)]
    return lines
