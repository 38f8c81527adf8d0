"""Commands, undo, redo and amend in any order, against a model that keeps whole lists of command lines."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from factorum_core.model.errors import Refusal
from tests.core.table import Table

PARTY = ("character Vex solars=20", "character Mira solars=20")
# Each line ends in the value that an amendment changes. Spending can be refused, at once or on a replay.
LINES = [
    "give Vex solars=+{}",
    "give Vex solars=-{}",
    "character Mira solars={}",
    "skill Vex Stealth total={}",
    "item Mira Lasgun another=yes flaws=Flaw{}",
    "note text=Day{}",
    "advance days={}",
]
AMOUNTS = st.integers(1, 30)


def typed_afresh(commands):
    """A new campaign in which these commands, given by number, were simply typed; or None, if one is refused."""
    try:
        return Table(*PARTY, *(template.format(amount) for template, amount in commands.values()))
    except Refusal:
        return None


def public_log(table):
    return [entry.text for entry in table.history.entries() if not entry.secret]


class UndoMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.table = Table(*PARTY)
        self.versions, self.undone = [{}], []

    def attempt(self, line, commands):
        if typed_afresh(commands) is None:
            with pytest.raises(Refusal):
                self.table.run(line)
        else:
            self.table.run(line)
            self.versions.append(commands)
            self.undone.clear()

    @rule(template=st.sampled_from(LINES), amount=AMOUNTS)
    def command(self, template, amount):
        self.attempt(template.format(amount), self.versions[-1] | {self.table.history.next_number: (template, amount)})

    @precondition(lambda self: self.versions[-1])
    @rule(data=st.data(), amount=AMOUNTS)
    def amend(self, data, amount):
        number = data.draw(st.sampled_from(list(self.versions[-1])))
        template, _ = self.versions[-1][number]
        change = template.split()[-1].format(amount)
        self.attempt(f"amend {number} {change}", self.versions[-1] | {number: (template, amount)})

    @precondition(lambda self: len(self.versions) > 1)
    @rule()
    def undo(self):
        self.table.run("undo")
        self.undone.append(self.versions.pop())

    @rule()
    def redo(self):
        if self.undone:
            self.table.run("redo")
            self.versions.append(self.undone.pop())
        else:
            with pytest.raises(Refusal, match="nothing to redo"):
                self.table.run("redo")

    @invariant()
    def is_as_if_typed_afresh(self):
        expected = typed_afresh(self.versions[-1])
        assert self.table.state == expected.state
        assert public_log(self.table) == public_log(expected)


TestUndoMachine = UndoMachine.TestCase
TestUndoMachine.settings = settings(max_examples=40, stateful_step_count=25)
