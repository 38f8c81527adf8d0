"""What happened, as data, and the wordings that turn it into English for each reader.

A rule declares a `Wording` once, and calls it with the figures of each occasion to get a `Clause`. The log stores the
clause, so a recap or a headline can word it again with today's names.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from string import Formatter
from typing import NamedTuple

from msgspec import Struct

from factorum_core.model.checks import Test
from factorum_core.model.records import Id, Link, Thing
from factorum_core.model.text import capital, count, figure, listing, sentence, signed, the

ASIDE = re.compile(r"\[(.*?)\]")


class Clause(Struct, array_like=True, frozen=True):
    """One thing that happened: the key of its wording, and its figures. `str` gives it as the log tells it."""

    key: str
    figures: dict[str, "int | str | Link | list[Clause]"] = {}

    def __str__(self) -> str:
        return Narrator().words(self)

    def parts(self, name: str) -> list["Clause"]:
        """A figure as the clauses that it lists."""
        value = self.figures[name]
        return value if isinstance(value, list) else [IT(it=value)]


Part = str | Thing | Link | Clause
Given = int | Part | Sequence[Part] | None
"""What a figure can be. A thing is kept as its id and its present name; None is left out."""


class News(NamedTuple):
    """The word that a display sets in large type. With none, it is "gain" or "loss", as the shared account moved."""

    word: str = ""
    good: bool = False
    weight: int = 0  # the weightiest news of a command leads
    build_up: str = ""  # a template that tells it without the verdict, to be read before the large word is shown
    caption: str = ""  # a template for the few words that then go beneath it


WORDINGS: dict[str, "Wording"] = {}


class Wording:
    """How one kind of happening is told. Its key and the names of its figures are saved, so they must not be reused.

    In `log`, `{name}` or `{name:style}` stands for a figure, and `[brackets]` hold what recaps and previews leave out.
    `{who}`, `{test}` and `{tests}` come from the entry, whose subject is put in front unless `{who}` places it.
    """

    def __init__(
        self,
        key: str,
        log: str,
        *,
        recap: str | None = None,  # an empty one keeps it out of recaps
        brief: str | None = None,  # its few words in a preview
        news: News | None = None,
        closes: bool = False,  # no clause can run on after it
        joins: bool = False,  # in a recap, several share their opening words: "buys a knife and a lamp"
        latest: str = "",  # of several about the thing in this figure, a recap tells only the last
        undoes: "Wording | None" = None,  # in a recap, it and the last of those about the same thing cancel out
        sets_scene: bool = False,  # its `recap` is a whole sentence, which stands above the characters' paragraphs
        verbatim: bool = False,  # it is the GM's own words, and is not even given a full stop
    ) -> None:
        assert key not in WORDINGS, f"two wordings have the key {key}"
        WORDINGS[key] = self
        self.key, self.news, self.closes, self.verbatim = key, news, closes, verbatim
        self.joins, self.latest, self.undoes, self.sets_scene = joins, latest, undoes, sets_scene
        self.log, short = ASIDE.sub(r"\1", log), ASIDE.sub("", log)
        self.recap, self.brief = short if recap is None else recap, brief or short

    def __call__(self, **figures: Given) -> Clause:
        return Clause(self.key, {name: _stored(given) for name, given in figures.items()})

    def __contains__(self, clause: Clause | None) -> bool:
        """`entry.what in WORDING` asks whether an entry tells of this."""
        return clause is not None and clause.key == self.key


IT = Wording("it", "{it}")
WORDS = Wording("words", "{words:spaced}")
DOES = Wording("does", "{doer} {deed}")


def _stored(given: Given) -> int | str | Link | list[Clause]:
    if isinstance(given, int | str | Link):
        return given
    if isinstance(given, Thing):
        return Link(given.name, given.id)
    parts = [] if given is None else [given] if isinstance(given, Clause) else given
    return [part if isinstance(part, Clause) else IT(it=part) for part in parts]


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name}


STYLES: dict[str, Callable[[list[str]], str]] = {
    "": listing,
    "or": lambda parts: listing(parts, "or"),
    "spaced": " ".join,
    "commas": ", ".join,
    "clauses": ", and ".join,
    "details": lambda parts: f" ({', '.join(parts)})" if parts else "",
    "then": lambda parts: "".join(f" {sentence(part)}" for part in parts),
    "sentences": lambda parts: "".join(f" {sentence(capital(part))}" for part in parts),
    "sentence": lambda parts: sentence(listing(parts)) if any(parts) else "",
    "capital": lambda parts: capital(listing(parts)),
    "the": lambda parts: the(listing(parts)),
}
"""The styles for words, things and clauses."""

NUMBER_STYLES: dict[str, Callable[[int], str]] = {"": figure, "signed": signed, "bare": str, "die": "{:02}".format}
"""Any other style is a noun to count, as in `{days:day}`."""


class Narrator(Struct, frozen=True):
    """Words clauses for one reader. It raises KeyError for a wording or figure that this release does not know."""

    names: Mapping[Id, str] = {}  # for the things that are not to be called as they were then
    recap: bool = False
    subject: Link | None = None
    tests: Sequence[Test] = ()
    brief: bool = False

    def name(self, link: Link) -> str:
        return self.names.get(link.id, link.name)

    def template(self, clause: Clause) -> str:
        wording = WORDINGS[clause.key]
        return wording.recap if self.recap else wording.brief if self.brief else wording.log

    def leads(self, clause: Clause) -> bool:
        """Whether the subject's name goes in front of the clause."""
        is_whole = self.recap and WORDINGS[clause.key].sets_scene
        return self.subject is not None and not is_whole and "who" not in placeholders(self.template(clause))

    def sentence(self, clause: Clause) -> str:
        subject = f"{self.name(self.subject)} " if self.subject and self.leads(clause) else ""
        return self.words(clause) if WORDINGS[clause.key].verbatim else sentence(subject + self.words(clause))

    def words(self, clause: Clause) -> str:
        return self.fill(self.template(clause), clause)

    def fill(self, template: str, clause: Clause) -> str:
        pieces = Formatter().parse(template)
        filled = (text + (self._figure(clause, name, style or "") if name else "") for text, name, style, _ in pieces)
        return "".join(filled).rstrip(" ")

    def _figure(self, clause: Clause, name: str, style: str) -> str:
        value = clause.figures[name] if name in clause.figures else self._from_entry(name)
        if isinstance(value, int):
            return NUMBER_STYLES[style](value) if style in NUMBER_STYLES else count(value, style)
        if isinstance(value, list):
            return STYLES[style](list(filter(None, map(self.words, value))))
        return STYLES[style]([self.name(value) if isinstance(value, Link) else value])

    def _from_entry(self, name: str) -> str | Link:
        if name == "who" and self.subject:  # within a sentence, a group is "the party"
            return self.subject if self.subject.id else self.subject.name.lower()
        if name == "test" and self.tests:
            return self.tests[-1].told()
        if name == "tests":
            testers = groupby(self.tests, self._tester)
            return "; ".join(f"{tester}, {', then '.join(map(Test.told, tests))}" for tester, tests in testers)
        raise KeyError(name)

    def _tester(self, test: Test) -> str:
        return f"{self.name(Link(test.who, test.who_id))} tests {self.name(Link(test.skill, test.skill_id))}"
