"""The ids and serials of public log entries, by which recaps and displays know what is new.

A serial counts only the steps that players can see, so it tells them nothing of the secret ones. Undo never winds the
count back. An entry keeps its id through an amendment, and takes a new serial only if it is a corrected result.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from factorum_core.model.log import Entry
from factorum_saves.history.steps import History, Step


def publish(history: History, entries: Iterable[Entry]) -> None:
    """Give the next serial to whichever of these entries are public, and an id to any of those that has none."""
    if public := [entry for entry in entries if not entry.secret]:
        history.serial += 1
    for place, entry in enumerate(public):
        entry.serial = history.serial
        # The count alone would come round again if an older copy of the save were put back.
        entry.id = entry.id or hashlib.sha256(f"{entry.serial}/{place}/{entry.text}".encode()).hexdigest()[:12]


def _by_slot(steps: Sequence[Step]) -> dict[object, Entry]:
    """Each public entry, under its command, its topic, and its place among that command's entries on the topic."""
    seen, slots = Counter[object](), dict[object, Entry]()
    for entry in (entry for step in steps for entry in step.entries if not entry.secret):
        seen[key := (entry.number, entry.topic)] += 1
        slots[key, seen[key]] = entry
    return slots


def _turns_out_otherwise(old: Entry, new: Entry) -> bool:
    """Whether another thing happened, as opposed to the same thing under other names or running totals."""
    verdicts = [[(test.success, test.levels) for test in entry.tests] for entry in (old, new)]
    if verdicts[0] != verdicts[1]:
        return True
    facts = [(entry.what and entry.what.key, [balance.change for balance in entry.balances]) for entry in (old, new)]
    return bool(old.serial and old.what) and facts[0] != facts[1]  # an entry from format 1 or 2 has no facts to go by


def republish(history: History, number: int) -> None:
    """After command `number` is amended, carry ids and serials over to the entries that were written again."""
    replaced = history.done[-1].replaced
    before, after = _by_slot(replaced), _by_slot(history.done[-1 - len(replaced) : -1])
    endeavours = {entry.endeavour for entry in after.values() if entry.number == number and entry.endeavour}
    corrected = []
    for slot, new in after.items():
        if old := before.get(slot):
            new.id, new.serial = old.id, old.serial
        is_own = new.number == number or new.endeavour in endeavours
        if old is None or (old.text != new.text and (is_own or _turns_out_otherwise(old, new))):
            corrected.append(new)
    publish(history, corrected)
