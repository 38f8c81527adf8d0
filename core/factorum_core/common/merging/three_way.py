"""The three-way rule for one value: what only one side changed is kept, and anything else is the GM's to settle.

Nothing is inferred from equal numbers. A macro's marks and a hand-over are evidence of what reached a sheet, and are
already part of the base; a figure that merely matches is not evidence.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from factorum_core.common.merging import parts
from factorum_core.common.merging.rows import Row
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.records import Value
from factorum_core.model.text import same


class Take(StrEnum):
    """An answer to a conflict."""

    COPIED = "copied"  # the campaign's change was copied to the sheet, so the file already counts it
    BOTH = "both"  # it was not, so each side's change is its own
    CAMPAIGN = "campaign"
    FILE = "file"


class Sides(NamedTuple):
    base: Value | None  # what the file would say if nobody had edited it
    campaign: Value | None
    file: Value | None
    before_hand_overs: Sequence[Value | None] = ()  # what it said before each hand-over, the latest first
    has_base: bool = True
    doubted: int = 0  # how many of those the rest of the sheet may never have been given

    @property
    def behind(self) -> int:
        """How many hand-overs the file's value would be behind, if it has not come round again."""
        if self.file != self.base and self.file in self.before_hand_overs:
            return self.before_hand_overs.index(self.file) + 1
        return 0

    @property
    def uncopied(self) -> Value | None:
        """The base, without any hand-overs that are in doubt."""
        return [self.base, *self.before_hand_overs[: self.behind or self.doubted]][-1]


Outcomes = dict[Take, Value | None]
"""What each answer would leave. With only one, there is no conflict."""


class Conflict(NamedTuple):
    row: Row
    sides: Sides
    outcomes: Outcomes
    between_files: bool = False


Settle = Callable[[Conflict], Take]


def added(part: Part, base: Value | None, one: Value | None, other: Value | None) -> Value | None:
    """The value with two changes from the base in it, or None if they cannot be added."""
    if isinstance(base, list) and isinstance(one, list) and isinstance(other, list):
        kept = [trait for trait in {*one, *other} if trait not in base or (trait in one and trait in other)]
        return parts.traits(*parts.qualities_and_flaws(kept))
    if not (type(base) is int and type(one) is int and type(other) is int):
        return None
    total = one + other - base
    if part.number is None:  # a count of things, of which both sides may have removed the last
        return max(total, 0)
    return None if total < 0 <= part.number.low else max(part.number.low, min(total, part.number.high))


def either(sides: Sides) -> Outcomes:
    """For two values that have no past in common."""
    return {Take.CAMPAIGN: sides.campaign} | ({} if sides.file == sides.campaign else {Take.FILE: sides.file})


def outcomes(part: Part, sides: Sides) -> Outcomes:
    base, campaign, file = sides.base, sides.campaign, sides.file
    may_come_round = part.earned and not isinstance(file, list)
    if file == base or (sides.behind and not may_come_round):
        return {Take.CAMPAIGN: campaign}
    total = added(part, base, campaign, file)
    if may_come_round and sides.uncopied != base:
        found: Outcomes = {}
        for take, start in ((Take.COPIED, base), (Take.BOTH, sides.uncopied)):
            if start in (campaign, file):
                found[take] = file if start == campaign else campaign
            elif (both := added(part, start, campaign, file)) is not None:
                found[take] = both
    elif campaign == base:
        return {Take.FILE: file}
    elif total is not None:
        found = {Take.COPIED: file, Take.BOTH: total}
    elif all(type(value) is int for value in (base, campaign, file)):  # together they have spent more than there was
        found = {Take.COPIED: file}
    else:
        return either(sides)
    found |= {Take.CAMPAIGN: campaign, Take.FILE: file}
    alike = len(found) == len(Take) and all(value == campaign for value in found.values())
    return {Take.CAMPAIGN: campaign} if alike else found


def takes_files_name(row: Row, was: str, here: str, in_file: str, settle: Settle) -> bool:
    """Whether a thing is to bear the file's name for it. Two different new names are a conflict."""
    if same(in_file, was) or same(in_file, here):
        return False
    sides = Sides(was, here, in_file)
    return same(here, was) or settle(Conflict(row, sides, either(sides))) is Take.FILE
