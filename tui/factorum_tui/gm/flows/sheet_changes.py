"""The page of what to change on the players' own sheets, from which the GM marks it handed over."""

import textwrap

from factorum_core.common.merging import changes
from factorum_core.forms.form import CONFIRM, Form, Option, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count
from factorum_core.views import sheet_changes
from factorum_tui.gm.state import DashboardState

WIDTH = 73


def page(texts: list[str]) -> list[Option]:
    """Lines of text as the options of a question, so that they scroll."""
    lines = [line for text in texts for line in textwrap.wrap(text, WIDTH, subsequent_indent="      ")]
    return [Option(str(at), line) for at, line in enumerate(lines)]


def hand_over(dash: DashboardState, form: Form) -> Result:
    from factorum_saves.imports import handing_over

    form.title, state = "Changes for the sheets", form.unveiled
    pending = form.once("pending", lambda: [(who, changes.pending(state, who)) for who in state.characters])
    waiting = [(who, listed) for who, listed in pending if listed != {}]
    if not waiting:
        raise Refusal("nothing has changed on any sheet since the last import or hand-over")
    people = [who for who, _ in waiting]
    if len(people) > 1:
        notes = [count(sum(map(len, each.values())), "change") if each else "no import yet" for _, each in waiting]
        singly = [(Option(who.id, who.name, note), [who]) for who, note in zip(people, notes, strict=True)]
        people = form.pick("whose", "for", [(Option("+all", "Everyone"), people), *singly])
    texts = [text for who in people for text in (who.name, *(f"  {it}" for it in sheet_changes.lines(state, who)))]
    form.ask(Question(CONFIRM, "Enter marks this handed over", options=page(texts), slow="Saving"))
    names = [who.name for who in people]
    return lambda: dash.acknowledge(handing_over.hand_over(dash.campaign, names, dash.visible.snapshot.version))
