"""Undo, redo, amend and rename."""

import re
from itertools import combinations
from shlex import quote

from hypothesis import strategies as st

from factorum_core.model.errors import Refusal
from tests.machine.game_table import GMS, PICKS, GameTable, move, pick, typed

FIGURE = re.compile(r"(?<= )(d100|solars|xp|price|cost|pay|total|amount|days|profit|modifier)=([+-]?)\d+(\S*)")
RENAMED = {"character": "characters", "faction": "factions", "misfortune": "misfortunes"}


class Corrections(GameTable):
    def redo_is_barred(self, lines):
        """Whether something outside the history forbids putting these lines back. None if either is right."""
        return False

    @move(weight=4, when=lambda self: len(self.done) > 1, gm=GMS)
    def undo(self, gm):
        assert not self.refusal("undo", gm)
        self.happened("undo")
        self.undone.append(self.done.pop())
        self.look()

    @move(weight=6, when=lambda self: self.undone, gm=GMS)
    def redo(self, gm):
        barred = self.redo_is_barred(self.undone[-1].script[len(self.script) :])
        refused = self.refusal("redo", gm)
        assert barred in (None, bool(refused)), refused or "redo ran a step that no longer stands"
        self.happened("redo refused" if refused else "redo")
        if not refused:
            self.done.append(self.undone.pop())
            self.look()

    def amend(self, line, change, script, gm="Ann"):
        """The correction is refused exactly if the script that it leads to could not have been typed."""
        try:
            afresh, objection = typed(script), None
        except Refusal as refusal:
            afresh, objection = None, refusal
        refused = self.refusal(f"amend {line.number} {change}", gm)
        assert bool(refused) == bool(objection), f"`{line.text}` with {change}: {refused or objection}"
        if not refused:
            self.happened("amend", f"`{line.text}` with {change}")
            self.rewritten(script, afresh)

    def with_text(self, line, text):
        return [line._replace(text=text) if each is line else each for each in self.script]

    def figures(self):
        return [(line, found) for line in self.script if line.number for found in FIGURE.finditer(line.text)]

    @move(weight=4, when=figures, which=PICKS, value=st.integers(1, 100), gm=GMS)
    def amend_a_figure(self, which, value, gm):
        line, found = pick(self.figures(), which)
        change = f"{found[1]}={found[2]}{value}{found[3]}"
        self.amend(
            line, change, self.with_text(line, line.text[: found.start()] + change + line.text[found.end() :]), gm
        )

    def creations(self):
        """The lines that made something, each of which is `about` a category and a name."""
        return [line for line in self.script if isinstance(line.about, tuple)]

    @move(weight=3, when=creations, which=PICKS)
    def amend_a_name(self, which):
        """Later commands follow the thing to its new name. A namesake keeps its own."""
        line = pick(self.creations(), which)
        category, old = line.about
        new = self.new_name(category.capitalize())

        def respelt(each):
            is_namesake = each.about == line.about and each is not line
            about = (category, new) if each is line else each.about
            return each if is_namesake else each._replace(text=each.text.replace(old, new), about=about)

        later = [each for each in self.script if old in each.text and each.about != line.about]
        if category != "item" or not later:  # which of two namesakes a later command meant is not in the script
            self.amend(line, f"name={new}", list(map(respelt, self.script)))

    def pairs(self):
        """Of lines that made two things of one category, both still there under their first names."""
        there = {(category, thing.name) for category, key in RENAMED.items() for thing in getattr(self.state, key)}
        lines = [line for line in self.creations() if line.about in there]
        return [(first, later) for first, later in combinations(lines, 2) if first.about[0] == later.about[0]]

    @move(when=pairs, which=PICKS)
    def amend_a_name_to_a_later_one(self, which):
        first, later = pick(self.pairs(), which)
        assert self.refusal(f"amend {first.number} name={later.about[1]}"), "a correction merged two things"
        self.happened("merge refused")

    @move(weight=2, category=st.sampled_from(list(RENAMED)), which=PICKS, gm=GMS)
    def rename(self, category, which, gm):
        if things := getattr(self.state, RENAMED[category]):
            self.type(f"rename {category} {quote(pick(things, which).name)} to={self.new_name('Renamed')}", gm)
