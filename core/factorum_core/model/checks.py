"""The d100 tests of both games. A `Check` is a test about to be made; a `Test` is one with its die."""

from msgspec import Struct

from factorum_core.model.text import count, figure, signed

D100 = range(1, 101)
DIFFICULTY = {
    "very-easy": 60,
    "easy": 40,
    "routine": 20,
    "challenging": 0,
    "difficult": -10,
    "hard": -20,
    "very-hard": -30,
}
ALWAYS_SUCCEEDS = 5
ALWAYS_FAILS = 96
EXTRA_SOURCE = 10


class Part(Struct, array_like=True):
    """One term of a target."""

    label: str
    value: int


class Check(Struct, omit_defaults=True, kw_only=True, frozen=True):
    who: str
    skill: str
    parts: list[Part]
    advantage: int = 0  # net sources; negative for Disadvantage
    bonus_sl: int = 0
    rogue_trader: bool = False

    @property
    def target(self) -> int:
        return sum(part.value for part in self.parts)

    def roll(self, die: int) -> "Test":
        return Test(**{name: getattr(self, name) for name in Check.__struct_fields__}, die=die)

    def working(self) -> str:
        """How the target is reached: `Stealth 45 + Routine 20 = 65`."""
        first, *rest = self.parts
        terms = "".join(f" {'−' if part.value < 0 else '+'} {part.label} {abs(part.value)}" for part in rest)
        total = f" = {figure(self.target)}" if rest else ""
        edge = "" if not self.advantage else ", with Advantage" if self.advantage > 0 else ", with Disadvantage"
        bonus = f", {signed(self.bonus_sl)} SL" if self.bonus_sl else ""
        return f"{first.label} {figure(first.value)}{terms}{total}{edge}{bonus}"


class Test(Check, kw_only=True, frozen=True):
    __test__ = False  # not a pytest class

    die: int

    @property
    def result(self) -> int:
        """The die after any swap of its digits."""
        if not self.advantage or self.die == 100:
            return self.die
        swapped = self.die % 10 * 10 + self.die // 10
        return min(self.die, swapped) if self.advantage > 0 else max(self.die, swapped)

    @property
    def success(self) -> bool:
        result = self.result
        if self.rogue_trader or ALWAYS_SUCCEEDS < result < ALWAYS_FAILS:
            return result <= self.target
        return result <= ALWAYS_SUCCEEDS

    @property
    def sl(self) -> int:
        """Imperium Maledictum's Success Levels compare the tens digits."""
        levels = self.target // 10 - self.result // 10 + self.bonus_sl
        return max(levels, 0) if self.success else min(levels, 0)

    @property
    def degrees(self) -> int:
        """Rogue Trader's degrees are the whole tens in the gap; negative for a failure."""
        tens = abs(self.target - self.die) // 10
        return tens if self.success else -tens

    @property
    def double(self) -> bool:
        return not self.rogue_trader and (self.result == 100 or self.result % 11 == 0)

    @property
    def critical(self) -> bool:
        return self.double and self.success

    @property
    def fumble(self) -> bool:
        return self.double and not self.success

    @property
    def verdict(self) -> str:
        if self.double:
            return "critical success" if self.success else "fumble"
        return "success" if self.success else "failure"

    @property
    def margin(self) -> str:
        if self.rogue_trader:
            return count(abs(self.degrees), "degree") if self.degrees else "no degrees"
        return f"{'+' if self.success else '−'}{abs(self.sl)} SL"

    def told(self) -> str:
        """`23 against 45, a success (+2 SL)`."""
        swap = f" (swapped from {self.die:02})" if self.result != self.die else ""
        return f"{self.result:02}{swap} against {figure(self.target)}, a {self.verdict} ({self.margin})"


def terms(**values: int) -> list[Part]:
    """The parts that are not zero, labelled by their keyword."""
    return [Part(label.replace("_", " "), value) for label, value in values.items() if value]


def difficulty(name: str) -> list[Part]:
    return terms(**{name.replace("-", " ").title(): DIFFICULTY[name]})


def extra_sources(advantage: int) -> list[Part]:
    """Each net source after the first moves the target."""
    if advantage >= 0:
        return terms(further_Advantage=EXTRA_SOURCE * max(advantage - 1, 0))
    return terms(further_Disadvantage=EXTRA_SOURCE * (advantage + 1))
