"""Any command at all by its fields, and the menus of things to add."""

from factorum_core.common import characters, enter_project, notes
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms.fill import fill, overruled
from factorum_core.forms.form import Flow, Form, Option, Result
from factorum_core.forms.game_forms import Addition
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital
from factorum_core.views.types import Cursor


def complete(form: Form, start: Command, *, new: bool = False) -> Result:
    book, verb = rulebook(form.state), start.verb
    form.title = f"New {verb.name}" if new and verb.words else capital(book.name_of(verb))
    form.title += f" · {start[WHO]}" if WHO in start else ""
    for game in book.games:
        game.forms.before(form, verb)
        if own := game.forms.prompt_for(start):
            return own(form)
    summary = book.summary(verb)
    whole = fill(form, start, new=new, confirm=summary[0].lower() + summary[1:])
    return form.commit(whole if verb.reveals else overruled(form, whole))


def _additions(state: State, who: Character | None) -> list[Addition]:
    found = [Addition("character", characters.character())]
    if who:
        whose = WHO(who.name)
        found += [
            Addition("skill", characters.skill(whose)),
            Addition("item", characters.item(whose, characters.ANOTHER(True))),
            Addition("contact", characters.contact(whose)),
        ]
    found += [each for game in rulebook(state).games for each in game.forms.additions(who)]
    shared = [notes.faction, *([enter_project.project] if enter_project.project_kinds(state) else []), notes.debt]
    return found + [Addition(verb.name, verb(), sheets.PARTY) for verb in shared]


def add_here(cursor: Cursor) -> Flow:
    """Everything that can be entered, with what suits the row under the cursor first."""

    def flow(form: Form) -> Result:
        state, form.title = form.state, "New"
        who = sheets.character_by_id(state, cursor.character) if cursor.character else None
        character, *others = _additions(state, who)
        others.sort(key=lambda each: each.group != cursor.group)

        def option(each: Addition) -> Option:
            whose = f", for {who.name}" if who and not each.group and WHO in each.start else ""
            return Option(each.word, note=rulebook(state).summary(each.start.verb) + whose)

        start = form.pick("what", "what", [(option(each), each.start) for each in (character, *others)])
        return complete(form, start, new=True)

    return flow


def write_note(form: Form) -> Result:
    form.title = "New"
    choices = [
        (Option("note", note="players see it"), notes.note()),
        (Option("secret note", note="only you ever see it"), notes.note(notes.SECRET(True))),
    ]
    return complete(form, form.pick("what", "what", choices), new=True)


def give_here(cursor: Cursor) -> Flow:
    """To the row under the cursor if it can be given to, or else to the only one who can."""

    def flow(form: Form) -> Result:
        here = sheets.character_by_id(form.state, cursor.character).name if cursor.character else cursor.group
        names = [offer.value for offer in notes.recipients(form.state, Filled())]
        recipient = here if here in names else names[0] if len(names) == 1 else None
        return complete(form, notes.give(WHO(recipient)))

    return flow
