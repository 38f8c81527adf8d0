"""A campaign in memory, driven by command lines."""

import copy

from factorum_core.engine import apply as engine
from factorum_core.engine.game import Stored
from factorum_core.engine.rulebook import full_rulebook, new_state
from factorum_core.language.parsing import parse
from factorum_core.views.document import document
from factorum_core.views.players import PlayersViews
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History


def no_dice(sides):
    raise AssertionError(f"an open d{sides} was rolled")


def step(state, line):
    return engine.step(state, parse(state, line), no_dice)


def after(state, *lines):
    """The state that some lines lead to, leaving the given one as it is."""
    for line in lines:
        state = step(state, line).state
    return state


def typed(state):
    """A copy in which each game's data has its own type, whatever has been asked of it."""
    state = state.copy()
    for stored in full_rulebook().parts(Stored):
        for holder in (state, *state.owners, *state.endeavours, *state.projects):
            if isinstance(holder, stored.holder) and stored.record.key in holder.data:
                stored.record.of(holder)
    state.made, state.finished = dict(sorted(state.made.items())), dict(sorted(state.finished.items()))
    return state


class Table:
    def __init__(self, *lines, seed="seed", roller=no_dice, games=None):
        self.history = History(new_state(games, seed=seed))
        self.roller = roller
        self.play(*lines)

    @property
    def state(self):
        return self.history.state

    def run(self, line):
        """One line, on a draft that a refusal throws away, as a save does."""
        draft = copy.copy(self.history)
        draft.state, draft.settled = draft.state.copy(), list(draft.settled)
        draft.done, draft.undone = (list(map(copy.copy, steps)) for steps in (draft.done, draft.undone))
        result = Editor(draft, self.roller).run(line)
        self.history = draft
        return result

    def play(self, *lines):
        for line in lines:
            self.run(line)
        return self

    def gm(self):
        return document(self.state, self.history.entries(), secrets=True)

    def players(self):
        return PlayersViews(self.state, self.history.entries()).document()
