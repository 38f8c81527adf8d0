"""Running the lines of one step on a history's state."""

from msgspec import structs

from factorum_core.engine.apply import Outcome, apply
from factorum_core.engine.commands import Command
from factorum_core.engine.turn import ReservedIds, Roller
from factorum_core.language.spelling import spell
from factorum_core.model.log import Balance, Entry, Topic
from factorum_core.model.state import State
from factorum_saves.history.steps import History, Step, packed, patch_between


def numbered(outcome: Outcome, number: int) -> Outcome:
    for entry in outcome.entries:
        entry.number = number
    return outcome


def _summary(state: State, text: str, entries: list[Entry]) -> Entry:
    assert not any(entry.filed for entry in entries), "an import passes no time"
    balances: dict[tuple[str, str], Balance] = {}
    for balance in (balance for entry in entries for balance in entry.balances):
        earlier = balances.get(key := (balance.account, balance.owner_id))
        balances[key] = structs.replace(balance, change=earlier.change + balance.change) if earlier else balance
    whole = Entry(state.day, state.downtime, Topic.SHEET, text, balances=list(balances.values()))
    named = {named for entry in entries if not entry.secret for named in entry.ids}
    whole.ids = [who.id for who in state.characters if who.id in named]
    whole.secret, whole.era = all(entry.secret for entry in entries), state.era
    return whole


class Recording:
    """A step that is being played. Its commands change the history's state at once; `finish` makes it undoable."""

    def __init__(self, history: History, step: Step, roller: Roller, reserved: ReservedIds | None = None) -> None:
        self._history, self._roller, self._reserved = history, roller, reserved
        self._before = packed(history.state)
        self._step = Step(step.number, [], [], step.by, step.player, summary=step.summary, receipts=step.receipts)

    def run(self, command: Command) -> None:
        step = self._step
        outcome = apply(self._history.state, command, self._roller, self._reserved)
        step.entries += numbered(outcome, step.number + len(step.lines)).entries
        step.lines.append(spell(outcome.command))

    def finish(self) -> Step:
        state, step = self._history.state, self._step
        if step.summary:
            step.entries = [_summary(state, step.summary, step.entries)]
        step.patch = patch_between(self._before, packed(state))
        self._history.done.append(step)
        return step
