"""Writing a command as the line that `parse` reads back."""

from collections.abc import Sequence

from factorum_core.engine.commands import Command, Verb
from factorum_core.language.history_verbs import CHANGES, CONFIRM, NUMBER, amend
from factorum_core.language.parsing import key_of, texts
from factorum_core.language.tokens import KEYED, quote
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Dice, Flag, Names
from factorum_core.model.records import Value
from factorum_core.model.state import State
from factorum_core.model.text import quoted


def _text(value: Value) -> str:
    if isinstance(value, list):
        dice = [die for die in value if isinstance(die, int)]
        return Dice("", "").show(dice) if dice else Names("", "").show(list(map(str, value)))
    return Flag("", "").show(value) if isinstance(value, bool) else str(value)


def _join(verb: Verb, typed: dict[str, str]) -> str:
    tokens, typed = [verb.name], dict(typed)
    for word in verb.words:
        if word.key not in typed or KEYED.fullmatch(typed[word.key]):
            break
        tokens.append(quote(typed.pop(word.key)))
    return " ".join([*tokens, *(f"{key}={quote(text)}" for key, text in typed.items())])


def spell(command: Command) -> str:
    if command.verb is amend:
        confirmed = [f"{CONFIRM.key}=yes"] if command[CONFIRM] else []
        return " ".join([amend.name, str(command[NUMBER]), *map(quote, command[CHANGES]), *confirmed])
    return _join(command.verb, {key: _text(value) for key, value in command.values.items()})


def amended(state: State, line: str, changes: Sequence[str]) -> str:
    """The line with some of its values replaced, or dropped where the new value is empty."""
    verb, old = texts(state, line)
    new: dict[str, str] = {}
    for change in changes:
        if not (key := key_of(change)):
            raise Refusal(f"write each change as key=value, not {quoted(change)}")
        if key in new:
            raise Refusal(f"{key} is given twice")
        new[key] = change.partition("=")[2]
    return _join(verb, {key: text for key, text in (old | new).items() if key not in new or text})
