"""Which of a question's options go with what has been typed."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from factorum_core.forms.form import Option, Question
from factorum_core.model.fields import LIST_COMMA
from factorum_core.model.text import fold, listing, quoted, same


def _begins_words(wanted: str, text: str) -> bool:
    words = re.findall(r"\w+", fold(text))
    return all(any(word.startswith(part) for word in words) for part in re.findall(r"\w+", wanted) or [wanted])


def matching(options: Sequence[Option], typed: str, *, loosely: bool) -> list[Option]:
    """Those that are the text come first, then those that start with it or have a word that does.

    Where only an option will do, `loosely` goes on to those that hold it anywhere or speak of it.
    """
    wanted = fold(typed).strip()

    def rank(option: Option) -> int:
        label = fold(option.label)
        tests = (
            option.label == typed,
            label == wanted,
            label.startswith(wanted),
            _begins_words(wanted, label),
            loosely and wanted in label,
            loosely and len(wanted) > 2 and _begins_words(wanted, f"{option.note} {option.about}"),
        )
        return tests.index(True) if any(tests) else -1

    ranked = [(rank(option), option) for option in options]
    return [option for place, option in sorted(ranked, key=lambda pair: pair[0]) if place >= 0]


def resembling(options: Sequence[Option], typed: str) -> list[Option]:
    """A slip of one letter must not found a second faction."""
    from difflib import get_close_matches

    named = {fold(option.label): option for option in options}
    near = (named[label] for label in get_close_matches(fold(typed).strip(), named, n=2, cutoff=0.85))
    return [replace(each, note=" · ".join(filter(None, ("did you mean this?", each.note)))) for each in near]


def _for_a_blank(question: Question) -> list[Option]:
    likely = [each for each in question.options if not each.unlikely]
    unsaid = question.blank is not None and likely and all(each.value != question.default for each in likely)
    return [Option("", f"({question.blank})"), *likely] if unsaid else likely


def _completed(options: Sequence[Option], typed: str) -> str:
    """An earlier name of a list, in full if its letters can mean only one option."""
    found = matching(options, typed, loosely=False) if typed.strip() else []
    return found[0].value if len(found) == 1 else typed


def options_for(question: Question, text: str) -> list[Option]:
    if question.suggest:
        return question.suggest(text)
    if not text:
        return _for_a_blank(question)
    if question.numeric:
        return [] if text[0] in "0123456789+-−" else matching(question.options, text, loosely=False)
    is_one_name = not question.several or ("," in text and any(same(each.label, text) for each in question.options))
    *earlier, last = [text] if is_one_name else LIST_COMMA.split(text)
    last = last.strip()[:200]
    found = matching(question.options, last, loosely=question.parse is None) if last else []
    typed = []
    if question.parse and question.options and last and not (found and same(found[0].label, last)):
        found, typed = found or resembling(question.options, last), [Option(text, quoted(text), "new")]
    if earlier:
        earlier = [_completed(question.options, name) for name in earlier]
        others = f"with {listing(name.strip() for name in earlier)}"
        found = [replace(option, value=",".join([*earlier, option.value]), note=others) for option in found]
    return found + typed
