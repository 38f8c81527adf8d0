"""The recap. Each note holds a word of its own, which shows whether a stretch of play is told, and how often."""

import re

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant

from factorum_saves import exports
from tests.machine.game_table import GMS, GameTable, move
from tests.stories.typist import open_prompt

RENAME = re.compile(r"rename \w+ (Ilse|Orl|\w+\d{3}) to=(\w+)")  # of a name that nothing else has had
RUMOUR = re.compile(r"Rumour\d+")


class Recap(GameTable):
    def __init__(self):
        super().__init__()
        self.ever_told = set()
        self.told = set()  # the rumours that a recap has told, and that have stood ever since

    def rumours(self):
        return {word for line in self.script for word in RUMOUR.findall(line.text)}

    @move(secret=st.booleans())
    def write_a_note(self, secret):
        self.type(f"note {self.new_name('Treason')} secret=yes" if secret else f"note {self.new_name('Rumour')}")

    @move(gm=GMS)
    def post_a_recap(self, gm):
        """One rumour goes in it, and another follows, so that the next recap has news."""
        self.write_a_note(secret=False)
        dash = self.dashboard(gm)
        assert self.keys(dash, "x [what: recap]")
        posted = dash.clipboard or ""
        while open_prompt(dash):
            self.keys(dash, "[copy] ⏎")
            posted += dash.clipboard
        assert self.rumours() - self.ever_told <= set(RUMOUR.findall(posted)), "a recap left something out"
        self.happened("post a recap")
        self.told = self.rumours()
        self.ever_told |= self.told
        self.write_a_note(secret=False)

    @initialize()
    def open_with_a_recap(self):
        self.post_a_recap("Ann")

    @invariant()
    def the_next_recap_tells_what_is_new_and_no_more(self):
        recap, standing = exports.export(self.snapshot, "discord", gm=False), self.rumours()
        tells = set(RUMOUR.findall(recap))
        self.told &= standing
        self.check_names(recap)
        assert "Treason" not in recap, "the recap tells a secret"
        assert tells <= standing, "the recap tells what was undone"
        if new := standing - self.ever_told:  # with nothing new, the last recap is given again
            assert new <= tells, "the recap leaves something out"
            assert not tells & self.told, "the recap tells again what the last one told"
            if self.plays("rogue-trader"):
                assert f"stands at {self.shown['profit']}," in recap.replace("−", "-"), (
                    "the recap's Profit Factor is wrong"
                )

    def check_names(self, recap):
        """A former name stands only beside the one that replaced it."""
        in_use = {who.name for who in self.state.characters}  # a former name may have passed to someone else
        renames = (found.groups() for line in self.script if (found := RENAME.fullmatch(line.text)))
        for old, new in (pair for pair in renames if pair[0] not in in_use):
            stale = [clause for clause in re.split(r"[.;]\s", recap) if re.search(rf"\b{old}\b", clause)]
            assert all("Renamed" in clause for clause in stale), f"the recap calls {new} by a former name: {stale}"
