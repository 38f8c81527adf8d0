"""The start of any prompt that spends a character's own money or XP."""

from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.form import Form, Option
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character


def spender(form: Form, start: Command, doing: str) -> Character:
    """The character whom the command names, asked for if it names none. The title shows what they have."""
    if WHO in start:
        who = sheets.character(form.state, start[WHO])
    else:
        who = form.pick("+who", "who", [(Option(who.id, who.name), who) for who in sheets.whole_party(form.state)])
    sheet = Sheet.of(who)
    form.title = f"{doing} · {who.name} · {money.amount(form.state, sheet.solars)} · {sheet.xp:,} XP"
    return who
