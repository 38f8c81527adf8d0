"""Deciding what a sheet lists: by its name, by the GM's word, or by headings that can mean only one thing."""

from collections.abc import Mapping

from factorum_core.engine.rulebook import full_rulebook, not_played, other_games, rulebook
from factorum_core.engine.thing_tables import ThingTable
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import capital, fold, printable, unknown
from factorum_saves.imports import captions, columns, tables, thing_headings
from factorum_saves.imports.disputes import Answers, Choice, Dispute
from factorum_saves.imports.grids import Grid
from factorum_saves.imports.headings import Vocabulary, phrases, simplify, words
from factorum_saves.imports.thing_headings import NAME, ThingHeadings

CHARACTERS, NOTHING = "characters", "nothing"
ROSTER_NAMES = words("characters, character, explorers, roster, party, PCs, NPCs, players")


class KindInDoubt(Refusal):
    """A sheet could list more than one sort of thing, and the GM has not said which."""

    def __init__(self, dispute: Dispute) -> None:
        super().__init__(dispute.question)
        self.dispute = dispute


def kind_named(word: str, known: Mapping[str, ThingHeadings]) -> str:
    """The key of the sort of table that a typed word stands for."""
    if simplify(word) in ROSTER_NAMES:
        return CHARACTERS
    for key, headings in known.items():
        if simplify(word) in headings.sheet_names:
            return key
    raise Refusal(unknown("kind of table", word, [CHARACTERS, *known]))


class SheetKinds:
    """The tables of a game that the campaign does not play are known too, so that none is taken for another."""

    def __init__(self, state: State, option: str | None, answers: Answers) -> None:
        self.played = thing_headings.of_rulebook(rulebook(state))
        self.known = thing_headings.of_rulebook(full_rulebook())
        self.state, self.roster, self.answers = state, Vocabulary(state), answers
        self.option = kind_named(option, self.known) if option else None

    def headings(self, key: str) -> ThingHeadings:
        """The headings of a table, if the campaign's games have it."""
        if key not in self.played:
            other = next(
                game for game in other_games(self.state) if self.known[key].table in game.parts(ThingTable, "roster")
            )
            raise not_played(self.state, f"the {self.known[key].table.title} table", other)
        return self.played[key]

    def is_heading(self, text: str) -> bool:
        return any(headings.meaning(text) for headings in self.known.values())

    def by_name(self, grid: Grid, file: str) -> list[str]:
        """The kinds that a sheet's name speaks of. The last part of it counts, as in `Our dynasty - Holdings.csv`."""
        said = phrases((grid.title or file).rpartition(" - ")[2])
        named = [key for key, headings in self.known.items() if said & headings.sheet_names]
        named += [CHARACTERS] if said & ROSTER_NAMES else []
        return [key for key in named if key == CHARACTERS or self.known[key].word] or named

    def of(self, grid: Grid, file: str, *, alone: bool) -> str:
        """The key of the sheet's table. The option outranks a sheet's name only if the sheet is `alone` in its file."""
        if self.option and alone:
            return self.option
        named = self.by_name(grid, file) or (self.by_name(Grid([]), file) if alone else [])
        header = tables.across_or_down(grid, lambda text: simplify(text) if self.is_heading(text) else None).header
        candidates = self._candidates(grid, header, named, alone=alone)
        if len(candidates) == 1:
            return candidates[0]
        candidates.sort(key=lambda key: key not in named)
        others = (key for key in (CHARACTERS, *self.played) if key not in candidates)
        choices = {
            key: Choice(capital(key), "secret" if key != CHARACTERS and self.known[key].table.hidden else "")
            for key in (*candidates, *others)
            if key == CHARACTERS or key in self.played
        }
        choices |= {} if alone else {NOTHING: Choice("Nothing to import", "leave it out")}
        where = ", ".join(filter(None, (file, grid.place)))
        question = printable(f"What does {where} list?")
        if (answer := self.answers.get(question) or self.option) in (*choices, *self.known):
            return str(answer)
        advice = "say what it lists with --as KIND, give the sheet or file a name such as Characters or Misfortunes"
        raise KindInDoubt(Dispute(question, question, choices, advice=advice))

    def _roster_headings(self, grid: Grid) -> tuple[set[str], bool]:
        """The headings that speak for a roster, and whether the sheet could be read as one at all."""
        try:
            table = tables.find(grid, self.roster.known, self.roster.is_unread, "")
        except tables.NoTable:
            return set(), False
        vague = (NAME, "names", simplify(columns.STATUS.title))
        telling = {text for text in table.header if self.roster.known(text) and simplify(text) not in vague}
        cells = (cell for row in table.body.values() for cell in row)
        if not telling and any(fold(cell) in self.roster.characters for cell in cells):
            return {NAME}, True
        return telling, True

    def _fit(self, headings: ThingHeadings, header: list[str]) -> set[str]:
        """The headings that speak for a table. Any table can have Name and Notes."""
        has_name = NAME in map(simplify, header)
        known = (text for text in header if headings.meaning(text) not in (None, NAME if has_name else None))
        return {text for text in known if not captions.NOTES.search(text)}

    def _candidates(self, grid: Grid, header: list[str], named: list[str], *, alone: bool) -> list[str]:
        """The kinds that a sheet could be. Any number but one calls for a question."""
        has_names = any(headings.meaning(text) == NAME for text in header for headings in self.known.values())
        fits = {key: self._fit(it, header) for key, it in self.known.items() if it.word or not has_names}
        named = [key for key in named if key in fits or key == CHARACTERS]
        for_roster, is_table = self._roster_headings(grid)

        def or_secret(kinds: list[str], explained: set[str], fewest: int = 2) -> list[str]:
            """Adds each secret kind to which the sheet's name points, or `fewest` headings, not all explained."""
            for key, fit in fits.items():
                flag = self.known[key].table.hidden
                is_likely = flag and (len(fit) >= fewest or flag.key in map(self.known[key].meaning, fit))
                if key not in kinds and ((flag and key in named) or (is_likely and fit - explained)):
                    kinds.append(key)
            return kinds

        if len(named) == 1 and named[0] in fits and len(fits[named[0]]) >= len(for_roster):
            fit = fits[named[0]]
            return named if self.known[named[0]].table.hidden else or_secret(named, fit, max(len(fit) + 1, 2))
        scores = {key: len(fit) for key, fit in fits.items() if bool(self.known[key].word) == has_names}
        best = max(scores.values(), default=0)
        if len(for_roster) >= max(best, 1) or (named == [CHARACTERS] and best < 2):
            return or_secret([CHARACTERS], for_roster)
        if not best:
            return [] if is_table or (has_names and alone) else [CHARACTERS]  # whose reader says what it lacks
        leading = [key for key, score in scores.items() if score == best]
        others = {text for text in header if text and simplify(text) != NAME} - fits[leading[0]]
        is_sure = (best > 1 or not others) and set(named) <= set(leading)
        return or_secret(leading if is_sure else [*leading, CHARACTERS], fits[leading[0]])
