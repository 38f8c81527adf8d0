"""The parts of a character's sheet that every game has, and functions with which a game declares its own."""

from collections.abc import Callable, Iterable

from factorum_core.common import characters
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kept_games, rulebook
from factorum_core.engine.sheet_parts import Part, Term
from factorum_core.model import categories
from factorum_core.model.categories import AnyCategory
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Number
from factorum_core.model.records import Value
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Character, State
from factorum_core.model.text import find

FLAW = "flaw: "  # before a flaw, among an item's traits


def number(value: Value | None) -> int:
    return value if isinstance(value, int) else 0


def traits(qualities: Iterable[str], flaws: Iterable[str]) -> list[str | int]:
    return [*sorted(qualities), *(FLAW + flaw for flaw in sorted(flaws))]


def qualities_and_flaws(value: Value | None) -> tuple[list[str], list[str]]:
    names = list(map(str, value)) if isinstance(value, list) else []
    flaws = [name.removeprefix(FLAW) for name in names if name.startswith(FLAW)]
    return [name for name in names if not name.startswith(FLAW)], flaws


def nth(state: State, who: Character, category: AnyCategory, figure: Figure) -> int:
    """A thing's place among those that share its name."""
    return categories.place_among_namesakes(category.held(state, who), figure.name, figure.id)


def detail(
    title: str,
    field: AnyField,
    read: Callable[[Character], Value],
    *,
    blank: Value = 0,
    earned: bool = False,
    currency: Callable[[State], str] | None = None,
) -> Part:
    """A part that is one key of the `character` verb."""
    return Part(
        key=field.key,
        title=title,
        read=lambda _, who: [Figure(field.key, "", read(who))],
        enter=lambda _, who, figure: characters.character(characters.NAME(who.name), field(figure.value)),
        number=field if isinstance(field, Number) else None,
        blank=blank,
        earned=earned,
        currency=currency,
    )


def things(
    title: str,
    category: AnyCategory,
    add: Callable[[Character, str], Command],
    *,
    located: bool = False,
    secret: bool = False,
) -> Part:
    """A part whose belongings have nothing but a name."""
    return Part(
        key=category.key,
        title=title,
        read=lambda state, who: [Figure(category.key, thing.name, [], thing.id) for thing in category.held(state, who)],
        enter=lambda _, who, figure: add(who, figure.name),
        category=category,
        earned=True,
        located=located,
        secret=secret,
    )


def _enter_item(state: State, who: Character, figure: Figure) -> Command:
    qualities, flaws = qualities_and_flaws(figure.value)
    which = characters.NTH(nth(state, who, categories.ITEMS, figure)) if figure.id else characters.ANOTHER(True)
    given = (characters.ITEM(figure.name), characters.QUALITIES(qualities), characters.FLAWS(flaws))
    return characters.item(WHO(who.name), *given, which)


def _enter_total(_: State, who: Character, figure: Figure) -> Command:
    return characters.skill(WHO(who.name), SKILL(figure.name), characters.TOTAL(number(figure.value)))


def _enter_advances(_: State, who: Character, figure: Figure) -> Command:
    if find(who.skills, figure.name) is None:
        raise Refusal(f"{who.name} has advances in {figure.name} but no total; give the total too")
    return characters.skill(WHO(who.name), SKILL(figure.name), characters.ADVANCES(number(figure.value)))


STATUS = detail("Status", characters.STATUS, lambda who: who.status, blank="present")
TOTALS = Part(
    key="skill",
    title="Skills",
    read=lambda _, who: [Figure("skill", thing.name, thing.total, thing.id) for thing in who.skills],
    enter=_enter_total,
    category=categories.SKILLS,
    number=characters.TOTAL,
)
ADVANCES = Part(
    key="advances",
    title="Advances",
    read=lambda _, who: [Figure("advances", thing.name, thing.advances, thing.id) for thing in who.skills],
    enter=_enter_advances,
    number=characters.ADVANCES,
    blank=0,
)
ITEMS = Part(
    key="item",
    title="Items",
    read=lambda _, who: [Figure("item", it.name, traits(it.qualities, it.flaws), it.id) for it in who.items],
    enter=_enter_item,
    category=categories.ITEMS,
    earned=True,
)


def of_a_character(state: State, *, dropped_too: bool = False) -> list[Part]:
    """A sheet's parts in the order in which they are entered: a game's own figures can move a skill's total."""
    games = kept_games(state) if dropped_too else rulebook(state).games
    return [STATUS, *(part for game in games for part in game.roster.parts), TOTALS, ADVANCES, ITEMS]


def terms(state: State, skill: str) -> list[Term]:
    return [term for game in rulebook(state).games for term in game.roster.terms(skill)]
