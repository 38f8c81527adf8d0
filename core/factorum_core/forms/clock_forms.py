"""Starting, editing and ending a misfortune."""

from factorum_core.common import clocks, rename
from factorum_core.common.clocks import EVERY, HIDDEN, LIMIT, LOSS, NAME, START, misfortune
from factorum_core.engine import house, misfortunes
from factorum_core.engine.apply import suppose
from factorum_core.engine.rulebook import rulebook, worded
from factorum_core.forms import editables, editing
from factorum_core.forms.editables import Editable
from factorum_core.forms.fill import detour, fill, given, log_preview, no_preview, question_for
from factorum_core.forms.form import Flow, Form, Option, Result
from factorum_core.forms.hooks import prompt_hooks
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.records import Id
from factorum_core.model.state import Misfortune, Spiral, State

OLD = "+old"


def prospect(state: State, loss: int, limit: int, every: int | None) -> list[str]:
    """A line on when a new misfortune would run out, if it were left alone."""
    every = state.house[house.MISFORTUNE_EVERY] if every is None else every
    if not every or loss >= limit:
        return []
    days = (limit - loss) * every
    pace = {1: "day", dates.MONTH: "month"}.get(every) or dates.span(every)
    full = worded(state, "{full}")
    return [f"From {loss}, a step every {pace}: it is {full} on {dates.date(state, state.day + days)}."]


def new_misfortune(form: Form) -> Result:
    """Start a misfortune, or enter an old one, which costs nothing more for being entered."""
    form.title, later = "New misfortune", (START, HIDDEN)
    for hooks in prompt_hooks(form.state):
        hooks.before(form, misfortune)
    whole = fill(form, misfortune(), new=True, leave_out=later, preview=no_preview)
    if MISFORTUNES.find(form.unveiled, whole[NAME]):  # or this would rewrite a hidden one, and show it
        raise Refusal("that name is taken behind the veil; V shows by what")
    if whole[LIMIT] < 2:
        raise Refusal(f"limit must be higher than the starting {clocks.measure(form.state)}, which is at least 1")
    first, so_far = clocks.reworded(form.state, START, LOSS)
    question = question_for(form.state, first, whole, "+start")
    question.options = [Option(OLD, "It is an old one", "it struck before this record began")]
    question.extras = [
        detour(form.state, field, whole) for field in clocks.reworded(form.state, EVERY, clocks.OPEN, clocks.RIVAL)
    ]
    limit, every = whole[LIMIT], whole.get(EVERY)
    question.preview = lambda text: (
        prospect(form.state, START.parse(text), limit, every) if text not in ("", OLD) else []
    )
    start = form.ask(question)
    if start == OLD:
        whole = given(whole, LOSS, form.ask(question_for(form.state, so_far.but(insist=True), whole, "+loss")))
        whole = whole.but(*rulebook(form.state).clocks.as_old)
        suppose(form.state, whole)  # a figure that cannot work is refused where it is typed
        return form.commit(fill(form, whole, leave_out=later, confirm="enters it"))
    whole = given(whole, START, start)
    suppose(form.state, whole)
    return form.commit(fill(form, whole, leave_out=(START,)))


def _find(state: State, wanted: Id) -> Misfortune:
    found = MISFORTUNES.by_id(state, wanted)
    if found is None:
        raise Refusal("that misfortune is no longer there")
    return found


def edit_misfortune(wanted: Id) -> Flow:
    """Edit a misfortune. One that has stopped spiralling can be shown or opened; the rest takes `overrule`."""

    def flow(form: Form) -> Result:
        found = _find(form.state, wanted)
        name = NAME(found.name)
        clock = (LOSS(found.loss), LIMIT(found.limit), EVERY(found.every), clocks.ELAPSED(found.elapsed))
        now = (clocks.OPEN(found.open), *([HIDDEN(True)] if found.hidden else []))
        now += (clocks.RIVAL(misfortunes.rival(form.state, found)),) if found.rival else ()
        thing = next(thing for it, thing in editables.placed(form.state, MISFORTUNES) if it is found)
        if found.state is Spiral.SPIRALLING:
            return editing.edit(form, thing._replace(edit=misfortune(name), now=now + clock))

        def overruling(form: Form) -> Result:
            ruled = Editable("", found.name, "", clocks.overrule(name), (*clock, clocks.ANY_STATE(found.state.value)))
            return editing.edit(form, ruled, key="overruled")

        option = Option(
            "+overrule it", "overrule", f"it is {clocks.state_word(form.state, found)}; change it on the record"
        )
        return editing.edit(form, thing._replace(edit=misfortune(name), now=now), [(option, overruling)])

    return flow


def end_misfortune(wanted: Id) -> Flow:
    def flow(form: Form) -> Result:
        found = _find(form.state, wanted)
        form.title = f"End · {found.name}"
        verb = misfortune if found.state is Spiral.SPIRALLING else clocks.overrule
        end = verb(NAME(found.name), clocks.ENDED(Spiral.ENDED.value))
        strike = rename.remove(rename.WHAT(MISFORTUNES.key), rename.NAME(found.name))
        ending, striking = "dealt with in person; what it cost stays lost", "what it cost comes back"
        if found.rival or clocks.is_plain(rulebook(form.state)):
            ending, striking = "it stops where it is", "as if it had never been"
        choices = [
            (Option("end", "End it", ending), end),
            (Option("strike", "Strike it from the record", striking), strike),
        ]
        mended = end.but()
        if found.charged:
            choices.insert(1, (Option("mend", "End it, and win some back", "any of what it cost"), mended))
        chosen = form.pick("how", "how", choices[-1:] if found.state is Spiral.ENDED else choices)
        if chosen is mended:
            back = Number(
                "won_back", "how much of it is won back", low=1, high=min(found.charged, found.loss), required=True
            )
            question = question_for(form.state, back, end)
            question.preview = lambda text: log_preview(form.state, end.but(LOSS(found.loss - back.parse(text))))
            chosen = end.but(LOSS(found.loss - back.parse(form.ask(question))))
        return form.commit(chosen)

    return flow
