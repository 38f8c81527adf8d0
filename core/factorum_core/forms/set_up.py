"""Setting a campaign up, and changing its settings later."""

from factorum_core.common import characters, settings
from factorum_core.engine import house
from factorum_core.engine.rulebook import GAMES, game, rulebook, worded
from factorum_core.forms import editables, editing
from factorum_core.forms.action import game_actions
from factorum_core.forms.fill import field_label, fill, given, log_preview, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import PromptHooks
from factorum_core.model import dates
from factorum_core.model.fields import AnyField
from factorum_core.model.records import Value
from factorum_core.model.state import State
from factorum_core.model.text import listing

JOIN = "join"  # the name of a game's action that brings in a campaign in progress


def choose_games(form: Form, now: list[str] | None = None) -> list[str]:
    options = [
        Option(offer.value, offer.note, game(offer.value).summary if offer.value in GAMES else "")
        for offer in settings.game_choices()
    ]
    return form.ask(Question("games", "game", options=options, default=",".join(now) if now else None)).split(",")


def _leading_hooks(state: State) -> list[PromptHooks]:
    return rulebook(state).lead.parts(PromptHooks, "actions")


def ask_essentials(form: Form) -> None:
    """Add whatever the leading game cannot play without."""
    for hooks in _leading_hooks(form.state):
        hooks.set_up(form)


def ask_calendar(form: Form) -> None:
    for hooks in _leading_hooks(form.state):
        hooks.set_calendar(form)


def set_up(form: Form) -> Result:
    form.title = "Set up"
    ask_essentials(form)
    ask_calendar(form)
    return form.commit(then=Open(enter_the_party)) if form.commands else enter_the_party(form)


def enter_the_party(form: Form) -> Result:
    """Ask for one character after another, until a blank name."""
    form.title, start = "Enter the party", characters.character()
    question = question_for(form.state, characters.NAME, start, new=True)
    question.blank, question.help = "done", f"the {rulebook(form.state).lead.character}'s name"
    question.context = [] if form.state.characters else ["Skills are asked for when a roll first needs them."]
    question.preview = lambda text: log_preview(form.state, given(start, characters.NAME, text))
    if joining := next((action for action in game_actions(form.state) if action.alias == JOIN), None):
        walk = Question(JOIN, "", blank="walks through all that a campaign in progress has to enter")
        question.extras = [Option(JOIN, "join in mid-campaign", detour=walk)]
        if JOIN in form.answers:
            return Open(joining.flow())
    if not form.ask(question):
        return Commit()
    whole = fill(form, start, new=True)
    form.add(whole)
    for hooks in _leading_hooks(form.state):
        hooks.new_character(form, whole[characters.NAME])
    return form.commit(then=Open(enter_the_party))


def _change_date(form: Form, now: Value | None) -> Result:
    command = editing.new_value(form, settings.DATE, settings.campaign(), now)
    if dates.epoch(form.state):
        choices = [
            (Option("today", "From today", "earlier entries keep their dates"), None),
            (Option("past", "The old date was a mistake", "redates the past as well"), True),
        ]
        command = command.but(settings.CORRECT(form.pick("applies", "it applies", choices)))
    return form.commit(command)


def _change_games(form: Form) -> Result:
    return form.commit(settings.campaign(settings.PLAYED(choose_games(form, form.state.games))))


def change_settings(form: Form) -> Result:
    state, form.title = form.state, "House rules and the calendar"
    book, now = rulebook(state), dict(editables.heading(state).now)

    def setting(field: AnyField) -> tuple[Option, Flow]:
        option = Option(field.key, note=f"{editing.shown(form, field, now[field.key])} · {field.help}")
        if field is settings.DATE:
            return option, lambda form: _change_date(form, now[field.key])
        return option, lambda form: form.commit(editing.new_value(form, field, settings.campaign(), now[field.key]))

    def rule(field: AnyField) -> tuple[Option, Flow]:
        value = state.house[field]
        option = Option(
            field.key,
            field_label(state, field),
            f"{field.show(value)} ({house.source(state, field)})",
            worded(state, field.help),
        )
        return option, lambda form: form.commit(
            editing.new_value(form, field, settings.rule(), value), then=Open(change_settings)
        )

    choices = [
        setting(settings.TITLE),
        setting(settings.DATE),
        setting(settings.DOWNTIME),
        (Option(settings.PLAYED.key, note=listing(played.title for played in book.games)), _change_games),
        *map(rule, book.house_rules),
    ]
    return form.pick("rule", "change", choices)(form)
