"""d100 tests. A `Check` is one about to be made, which a game's dice judge; a `Test` is the record of how it fell."""

from msgspec import Struct, structs

from factorum_core.model.records import Id, Public
from factorum_core.model.text import figure, same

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


class Part(Struct, array_like=True):
    """One term of a target."""

    label: Public[str]
    value: Public[int]


class Target(Struct, omit_defaults=True, kw_only=True, frozen=True):
    """Who tests what, and the terms that add up to the number to roll under."""

    who: Public[str]
    parts: Public[list[Part]]  # the skill first
    note: Public[str] = ""  # whatever else bears on it, to follow its working
    who_id: Public[Id] = ""
    skill_id: Public[Id] = ""

    @property
    def skill(self) -> str:
        return self.parts[0].label

    @property
    def target(self) -> int:
        return sum(part.value for part in self.parts)

    def working(self) -> str:
        """How the target is reached: `Stealth 45 + Routine 20 = 65`."""
        first, *rest = self.parts
        added = "".join(f" {'−' if part.value < 0 else '+'} {part.label} {abs(part.value)}" for part in rest)
        total = f" = {figure(self.target)}" if rest else ""
        return f"{first.label} {figure(first.value)}{added}{total}{self.note}"


class Test(Target, frozen=True, kw_only=True):
    """A test that has been made. It keeps its verdict, so that no later change to the rules alters it."""

    __test__ = False  # not a pytest class

    game: Public[str]
    die: Public[int]
    result: Public[int]  # the die as it counts, after any swap of its digits
    success: Public[bool]
    levels: Public[int]  # how well it went, in its game's measure; never above 0 for a failure
    margin: Public[str]  # the same in words
    double: Public[bool] = False  # in a game that has criticals and fumbles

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

    def told(self) -> str:
        """The result in words: `23 against 45, a success (2 degrees)`."""
        swap = f" (swapped from {self.die:02})" if self.result != self.die else ""
        return f"{self.result:02}{swap} against {figure(self.target)}, a {self.verdict} ({self.margin})"


class Check(Target, frozen=True, kw_only=True):
    """A test that is about to be made. Each game's own subclass judges the die."""

    lacking: str = ""  # a specialisation that was called for, and is not on the sheet

    def in_place_of(self, wanted: str) -> "Check":
        """The same check, noting the specialisation that was called for if its plain skill has to stand in."""
        return self if same(wanted, self.skill) else structs.replace(self, lacking=wanted)

    def roll(self, die: int) -> Test:
        raise NotImplementedError

    def judged(
        self, game: str, die: int, *, success: bool, levels: int, margin: str, result: int = 0, double: bool = False
    ) -> Test:
        """The record of this check, with the verdict that `roll` has reached."""
        target = {name: getattr(self, name) for name in Target.__struct_fields__}
        target |= {"game": game, "die": die, "result": result or die}
        return Test(**target, success=success, levels=levels, margin=margin, double=double)

    def working(self) -> str:
        return super().working() + (f"; no {self.lacking} on the sheet" if self.lacking else "")


def terms(*pairs: tuple[str, int]) -> list[Part]:
    """The terms for those labelled figures that are not zero."""
    return [Part(label, value) for label, value in pairs if value]


def difficulty(name: str) -> list[Part]:
    return terms((name.replace("-", " ").title(), DIFFICULTY[name]))
