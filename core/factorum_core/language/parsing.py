"""Reading a line of the command language: `VERB [WORD…] [key=value…]`."""

import re
from collections.abc import Sequence

from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import add_game_data, fields_of, not_played, other_games, read_games, rulebook
from factorum_core.language.history_verbs import CHANGES, CONFIRM, amend
from factorum_core.language.tokens import KEYED, split
from factorum_core.model.errors import Refusal, UnknownWord
from factorum_core.model.fields import AnyField, Text
from factorum_core.model.state import State
from factorum_core.model.text import quoted, unknown


def key_of(token: str) -> str:
    """The key that a token starts with, if any."""
    match = KEYED.fullmatch(token)
    return match[1].casefold().replace("-", "_") if match else ""


def _sort(state: State, verb: Verb, tokens: Sequence[str]) -> dict[str, str]:
    """Each token's text under its key, whether it was typed with one or stood in a word's place."""
    book, keyed, bare = rulebook(state), dict[str, str](), []
    for position, token in enumerate(tokens):
        key = key_of(token)
        is_text = position < len(verb.words) and isinstance(verb.words[position], Text) and " " in token
        if not key or (is_text and all(field.key != key for field in verb.words + book.keys(verb))):
            bare.append(token)
        elif key in keyed:
            raise Refusal(f"{key} is given twice")
        else:
            keyed[key] = token.partition("=")[2]
    places = [word.key for word in verb.words if word.key not in keyed]
    if len(bare) > len(places):
        raise Refusal(
            f"{book.name_of(verb)} does not expect {quoted(bare[len(places)])}; "
            f"quote a name with spaces, as in: {book.example(verb)}"
        )
    return dict(zip(places, bare, strict=False)) | keyed


def texts(state: State, line: str) -> tuple[Verb, dict[str, str]]:
    """A line's verb, and what was typed for each key."""
    name, *tokens = split(line) or [""]
    verb = rulebook(state).verb(name)
    if verb is amend:
        tokens = [*tokens[:1], *(token for token in tokens[1:] if key_of(token) == CONFIRM.key)]
    return verb, _sort(state, verb, tokens)


def check_quoting(text: str, fields: Sequence[AnyField]) -> None:
    """Refuse text that ends in a key, since a quotation mark closed too late would publish a secret note."""
    for token in reversed(text.split()[1:]) if "=" in text else ():
        if not re.match(r"[\w-]+=", token):
            return
        if any(field.key == key_of(token) for field in fields):
            raise Refusal(
                f"the text ends in {quoted(token)}, which is one of this command's keys; "
                "close the quotation marks before it, or reword the text"
            )


def _parse(state: State, line: str) -> Command:
    book, (verb, typed) = rulebook(state), texts(state, line)
    command = Command(verb)
    for word in verb.words:
        if word.key in typed:
            command[word] = word.parse(typed[word.key])
        elif word.required:
            raise Refusal(f"{word.missing()}, as in: {book.example(verb)}")
    fields = fields_of(state, command)
    keys = {field.key: field for field in fields[len(verb.words) :]}
    for key, text in typed.items():
        if verb is not amend:
            check_quoting(text, fields)
        if key in keys:
            command[keys[key]] = keys[key].parse(text)
        elif key not in command.values:
            if keys and all(field.key != key for field in book.keys(verb)):
                raise UnknownWord(key, unknown("key", key, keys))
            takes = f"it takes {', '.join(keys)}" if keys else "it takes no keys"
            raise UnknownWord(key, f"this {book.name_of(verb)} has no use for {key}; {takes}")
    if verb is amend:
        command[CHANGES] = [token for token in split(line)[2:] if key_of(token) != CONFIRM.key]
        if not command[CHANGES]:
            raise CHANGES.missing()
    return command


def _is_a_key(state: State, line: str, word: str) -> bool:
    """Whether the line's verb ever takes it, though perhaps not for the endeavour that the line names."""
    book = rulebook(state)
    verb = book.verbs.get((split(line) or [""])[0].casefold())
    return verb is not None and any(field.key == word for field in book.keys(verb))


def _knows(state: State, game: str, line: str, word: str) -> bool:
    """Whether the word would be understood if the campaign played this game too."""
    wider = state.copy()
    wider.games = read_games([*state.games, game])
    add_game_data(wider)
    try:
        _parse(wider, line)
    except Refusal as refusal:
        if isinstance(refusal, UnknownWord) and refusal.word == word:
            return _is_a_key(wider, line, word) and not _is_a_key(state, line, word)
    return True


def parse(state: State, line: str) -> Command:
    try:
        return _parse(state, line)
    except UnknownWord as unknown_word:
        for other in other_games(state):
            if _knows(state, other.key, line, unknown_word.word):
                raise not_played(state, quoted(unknown_word.word), other) from None
        raise
