"""Any command at all by its fields, and the menus of things to add."""

from collections.abc import Sequence

from factorum_core.common import characters, enter_project, notes
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms.fill import fill, foretell, overruled
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.game_forms import Addition, commit_and_offer
from factorum_core.forms.timekeeping import leave_reminder
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital
from factorum_core.views.types import Cursor


def _foretell(state: State, partial: Command) -> Sequence[str]:
    """A gift that has no amount yet is not a mistake."""
    is_empty_gift = partial.verb is notes.give and partial.values.keys() <= {WHO.key}
    return [] if is_empty_gift else foretell(state, partial)


def complete(form: Form, start: Command, *, new: bool = False, several: bool = False, again: bool = False) -> Result:
    """With `several`, another is offered after each, until a blank name."""
    book, verb = rulebook(form.state), start.verb
    form.title = (
        f"{'Another' if again else 'New'} {verb.name.replace('-', ' ')}"
        if new and verb.words
        else capital(book.name_of(verb))
    )
    form.title += f" · {start[WHO]}" if WHO in start else ""
    for game in book.games:
        game.forms.before(form, verb)
        if own := game.forms.prompt_for(start):
            return own(form)
    summary = book.summary(verb)
    whole = fill(form, start, preview=_foretell, new=new, confirm=summary[0].lower() + summary[1:], until_blank=again)
    if again and whole is start:
        return Commit()
    another = Open(lambda form: complete(form, start, new=True, several=True, again=True)) if several else None
    return commit_and_offer(form, whole if verb.reveals else overruled(form, whole), another)


def _additions(state: State, who: Character | None) -> list[Addition]:
    found = [Addition("character", characters.character(), note="Add a character")]
    if who:
        whose = WHO(who.name)
        found += [
            Addition("skill", characters.skill(whose), several=True),
            Addition("item", characters.item(whose, characters.ANOTHER(True)), several=True),
            Addition("contact", characters.contact(whose), several=True),
        ]
    found += [each for game in rulebook(state).games for each in game.forms.additions(state, who)]
    shared = [notes.faction, *([enter_project.project] if enter_project.project_kinds(state) else []), notes.debt]
    return found + [Addition(verb.name, verb(), sheets.PARTY, several=verb is notes.faction) for verb in shared]


def add_here(cursor: Cursor) -> Flow:
    """What suits the row under the cursor comes first. On a character's, the table's things are found by typing."""

    def flow(form: Form) -> Result:
        state = form.state
        who = sheets.character_by_id(state, cursor.character) if cursor.character else None
        form.title = f"New · {who.name}" if who else "New"
        character, *others = _additions(state, who)
        others.sort(key=lambda each: each.group != cursor.group)

        def option(each: Addition) -> Option:
            note = each.note or rulebook(state).summary(each.start.verb)
            return Option(each.word, note=note, unlikely=bool(who and each.group))

        choices = [(option(each), each) for each in (character, *others)]
        unlisted = [option.label for option, _ in choices if option.unlikely]
        hint = f"or type what belongs to the whole table, such as {unlisted[0]}" if unlisted else ""
        chosen = form.pick("+what", "what", choices, help=hint)
        return Open(chosen.flow) if chosen.flow else complete(form, chosen.start, new=True, several=chosen.several)

    return flow


def write_note(form: Form) -> Result:
    form.title = "New"
    choices = [
        (Option("note", note="players see it"), notes.note()),
        (Option("secret note", note="only you ever see it"), notes.note(notes.SECRET(True))),
    ]
    start = form.pick("what", "what", [*choices, (Option("reminder", note="secret, and raised on its date"), None)])
    return complete(form, start, new=True) if start else leave_reminder(form)


def give_here(cursor: Cursor) -> Flow:
    """To the row under the cursor if it can be given to, or else to the only one who can."""

    def flow(form: Form) -> Result:
        here = sheets.character_by_id(form.state, cursor.character).name if cursor.character else cursor.group
        names = [offer.value for offer in notes.recipients(form.state, Filled())]
        recipient = here if here in names else names[0] if len(names) == 1 else None
        return complete(form, notes.give(WHO(recipient)))

    return flow
