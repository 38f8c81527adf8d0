"""Editing, renaming and removing what is under the cursor. The GM is always right."""

from collections.abc import Callable, Iterable

from factorum_core import house, sheets
from factorum_core.endeavours import kind_of
from factorum_core.engine.commands import Command, command
from factorum_core.engine.phases import obstacle
from factorum_core.forms.filling import foretell, given, label, question_for
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.misfortunes import named, part_kept
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Flag, Number, Ref
from factorum_core.model.state import Character, Filled, Spiral, State
from factorum_core.verbs import VERBS, editing
from factorum_core.verbs.misfortune import ELAPSED, EVERY
from factorum_core.verbs.misfortune import NAME as MISFORTUNE
from factorum_core.views import things
from factorum_core.views.things import Thing
from factorum_tui.gm.panes import DYNASTY
from factorum_tui.gm.state import DashboardFlow, DashboardState

RENAME, REMOVE, OVERRULE = "+rename", "+remove", "+overrule"
Finder = Callable[[State], Iterable[Thing]]


def things_of(subject: object) -> Finder:
    if isinstance(subject, Character):
        return lambda state: things.of_character(sheets.character(state, subject.name))
    return things.of_dynasty if subject == DYNASTY else things.of_party


def _choose(form: Form, found: Iterable[Thing]) -> Thing:
    """Each is known by the command that names it, which still finds it if the list has changed meanwhile."""
    keyed = {repr((each.edit, each.place, list(each.now.values))): each for each in found}
    if not keyed:
        raise Refusal("there is nothing here yet; n adds something")
    key = form.choose("thing", "what", [Option(key, each.label, each.note) for key, each in keyed.items()])
    if key not in keyed:
        raise Refusal("that is no longer there")
    return keyed[key]


def _shown(field: AnyField, now: Filled) -> str:
    return field.show(now[field]) or "none" if field in now else "none"


def new_value(form: Form, field: AnyField, base: Command, now: Filled) -> Command:
    """Ask for one field's new value, showing the present one."""
    question = question_for(form.state, field.but(required=False), base, f"value/{field.key}")
    question.context, question.blank = [f"Now: {_shown(field, now)}"] if field in now else [], None
    question.default = (
        None if field not in now else field.show(not now[field] if isinstance(field, Flag) else now[field])
    )
    if field in now and question.parse and not isinstance(field, Number):
        question.initial, question.options = field.show(now[field]), []
    if question.several:
        question.blank = "none"
    question.preview = lambda text: foretell(form.state, _with(base, field, text))
    changed = _with(base, field, form.ask(question))
    if field is EVERY:
        changed[ELAPSED] = part_kept(named(form.state, base[MISFORTUNE]), changed[EVERY])
    return changed


def _with(base: Command, field: AnyField, text: str) -> Command:
    return Command(base.verb, values=base.values | {field.key: field.parse(text)})


def _removal(thing: Thing) -> Command | None:
    return Command("remove", values=dict(thing.place.values)) if thing.place else thing.clear


def remove(dash: DashboardState, form: Form, thing: Thing) -> Action:
    removal = _removal(thing)
    assert removal
    form.confirm("removes it; u brings it back", foretell(form.state, removal) or [thing.label])
    return dash.commit(form.finish(removal))


def edit_thing(dash: DashboardState, form: Form, thing: Thing, more: Iterable[Option] = ()) -> Action | str:
    """Returns the value of one of `more` if the GM chooses that instead."""
    form.title = f"Edit · {thing.label}"
    keys = VERBS[thing.edit.verb].keys if thing.edit else ()
    unset = thing.edit is not None and thing.edit.verb in ("contact", "adjust")
    fields = {each.key: each for each in keys if thing.edit and each not in thing.edit and (each in thing.now or unset)}
    options = [
        Option(key, label(each), f"{_shown(each, thing.now)} · " * (each in thing.now) + each.help)
        for key, each in fields.items()
    ]
    renamed = thing.place or (thing.edit and thing.edit.verb in ("patron", "base"))
    options += [
        *([Option(RENAME, "rename")] if renamed else []),
        *([Option(REMOVE, "remove")] if _removal(thing) else []),
        *more,
    ]
    choice = options[0].value if len(options) == 1 else form.choose("field", "change", options)
    if choice == REMOVE:
        return remove(dash, form, thing)
    if choice == RENAME and thing.place:
        base, now = (
            Command("rename", values=dict(thing.place.values)),
            Filled(values={"to": thing.place.values["name"]}),
        )
        return dash.commit(form.finish(new_value(form, editing.TO, base, now)))
    if thing.edit and (choice == RENAME or choice in fields):
        field = VERBS[thing.edit.verb].words[0] if choice == RENAME else fields[choice]
        return dash.commit(form.finish(new_value(form, field, thing.edit, thing.now)))
    return choice


def _deed(chosen: Action | str) -> Action:
    if isinstance(chosen, str):
        raise Refusal("that can no longer be changed")
    return chosen


def edit_sheet(find: Finder) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        form.title = "Edit"
        return _deed(edit_thing(dash, form, _choose(form, find(form.state))))

    return flow


def remove_from_sheet(find: Finder) -> DashboardFlow:
    """The sheet's owner comes last, where a hasty Enter does not land."""

    def flow(dash: DashboardState, form: Form) -> Action:
        form.title = "Remove"
        removable = [each for each in find(form.state) if _removal(each)]
        removable.sort(key=lambda each: each.place is not None and each.place.get(editing.WHAT) == Ref.CHARACTER)
        return remove(dash, form, _choose(form, removable))

    return flow


def edit_misfortune(name: str) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        found = named(form.state, name)
        more = (
            []
            if found.state is Spiral.SPIRALLING
            else [Option(OVERRULE, "overrule", f"it is {found.state}; change it on the record")]
        )
        chosen = edit_thing(dash, form, things.misfortune(found, overruling=False), more)
        if chosen != OVERRULE:
            return _deed(chosen)
        thing = things.misfortune(found, overruling=True)
        form.title = f"Overrule · {name}"
        fields = {each.key: each for each in VERBS["overrule"].keys}
        key = form.choose(
            "overruled", "change", [Option(key, note=_shown(each, thing.now)) for key, each in fields.items()]
        )
        return dash.commit(form.finish(new_value(form, fields[key], command("overrule", name=name), thing.now)))

    return flow


def end_misfortune(name: str) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        found, form.title = named(form.state, name), f"End · {name}"
        verb = "misfortune" if found.state is Spiral.SPIRALLING else "overrule"
        end = Option(language.line(verb, name=name, state="ended"), "End it", "dealt with in person; the loss stays")
        strike = Option(
            language.line("remove", what="misfortune", name=name), "Strike it from the record", "its loss comes back"
        )
        return dash.commit([form.choose("how", "how", [strike] if found.state is Spiral.ENDED else [end, strike])])

    return flow


def cancel(number: int) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        e, cancelling = sheets.endeavour(form.state, number), command("cancel", id=number)
        if reason := obstacle(form.state, "cancel", e):
            raise Refusal(reason)
        form.title = f"Cancel · {kind_of(e).label(e)}"
        form.confirm(
            "cancels it",
            [*foretell(form.state, cancelling), *(["Time has passed, so nothing comes back."] if e.aged else [])],
        )
        return dash.commit(form.finish(cancelling))

    return flow


def house_rules(dash: DashboardState, form: Form) -> Action:
    state, form.title = form.state, "House rules and the calendar"
    heading, rules = things.campaign(state), {rule.key: rule for rule in house.RULES}
    headed = {each.key: each for each in VERBS["campaign"].keys}
    options = [Option(key, note=f"{_shown(each, heading.now)} · {each.help}") for key, each in headed.items()]
    options += [
        Option(key, label(rule), f"{state.house[rule]} ({house.source(state, rule)})", rule.help)
        for key, rule in rules.items()
    ]
    key = form.choose("rule", "change", options)
    if key in headed:
        return dash.commit(form.finish(new_value(form, headed[key], command("campaign"), heading.now)))
    now = given(command("rule"), rules[key], str(state.house[rules[key]]))
    return dash.commit(form.finish(new_value(form, rules[key], command("rule"), now)), house_rules)
