"""A campaign in memory, driven by command lines."""

import copy

from factorum_core.engine import apply as engine
from factorum_core.language import syntax as language
from factorum_core.model.state import State
from factorum_core.views import gm
from factorum_core.views.document import document
from factorum_core.views.players import players_view
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History


def no_dice(sides):
    raise AssertionError(f"an open d{sides} was rolled")


def after(state, *lines):
    """The state that some lines lead to, leaving the given one as it is."""
    for line in lines:
        state = engine.step(state, language.parse(state, line), no_dice).state
    return state


class Table:
    def __init__(self, *lines, seed="seed", roller=no_dice):
        self.history = History(State(seed=seed))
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
        return gm.document(self.state, self.history.entries())

    def players(self):
        return document(players_view(self.state, self.history.entries()))
