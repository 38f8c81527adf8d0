"""A player's own roll, and the GM's ways to hand rolls over."""

from functools import partial

from factorum_core.common import handed_rolls
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms.dice import ask_die
from factorum_core.forms.form import Form, Option
from factorum_core.model.checks import Check, Test
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Endeavour
from factorum_core.model.text import listing
from factorum_core.views import endeavours


def preview(check: Check, die: int) -> list[str]:
    return [check.roll(die).told()] if die else []


def ask_dice(form: Form, e: Endeavour, member: Id) -> list[int]:
    """Ask for one member's open dice. Each that is left to the program is `UNROLLED`."""
    state, kind, made, dice = form.state, kind_of(e), list[Test](), list[int]()

    def following() -> Check | None:
        if len(e.members) == 1:
            return kind.next_check(state, e, made)
        return None if made else kind.check(state, e, e.members.index(member))

    form.title = f"Roll · {label(state, e)}"
    while check := following():
        context = list(filter(None, [check.working(), " · ".join(endeavours.outlook(state, e))]))
        name = f"d100, test {len(made) + 1}" if made else ""
        dice.append(ask_die(form, f"d100/{len(made)}", partial(preview, check), label=name, context=context))
        made.append(check.roll(dice[-1] or D100.high))  # a die left to the program may fail, so the next is asked
    if not dice:
        form.confirm("goes on: there is nothing to test")
    return dice


def rolls_to_hand(form: Form) -> list[tuple[Option, list[Endeavour]]]:
    """The ways to hand over the waiting rolls that players do not have."""
    state, out = form.state, handed_rolls.with_players(form.state, form.handed)
    kept = [e for e in phases.waiting_rolls(state) if e.number not in out]
    fresh = [e for e in kept if not handed_rolls.thrown(form.handed, e)]
    about = "Each rolls once, at their seat. Rolling it here takes it back."

    def option(e: Endeavour) -> Option:
        names = listing(who.name for who in sheets.members(state, e))
        return Option(
            str(e.number), f"Hand over {label(state, e)}", names if e in fresh else f"a second go for {names}", about
        )

    choices = [(option(e), [e]) for e in sorted(kept, key=lambda e: e not in fresh)]
    return (
        [(Option("all", f"Hand over all {len(fresh)} rolls", about=about), fresh), *choices]
        if len(fresh) > 1
        else choices
    )
