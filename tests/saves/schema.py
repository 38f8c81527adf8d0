"""The fields, types and defaults of everything that is saved."""

import msgspec
from msgspec import inspect

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.games.maledictum import data as maledictum
from factorum_core.games.rogue_trader import data as rogue_trader
from factorum_saves import links, recaps
from factorum_saves.history.patches import Change
from factorum_saves.store import format
from factorum_saves.store.inbox import Proposal

FILES = [format.Head, Proposal, HandedRoll, links.Issued, recaps.Told]
DECODED_LATER = [Change, *maledictum.Data.__subclasses__(), *rogue_trader.Data.__subclasses__()]


def _default(field: inspect.Field) -> str:
    if field.required:
        return ""
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    if field.default_factory is not msgspec.NODEFAULT and value != field.default_factory():
        return " = random"
    return " = unset" if value in (msgspec.UNSET, msgspec.NODEFAULT) else f" = {msgspec.json.encode(value).decode()}"


def _describe(kind: inspect.Type, structs: dict[type, list[str]]) -> str:
    """Gives a type's name, and adds the structs within it to `structs`."""
    match kind:
        case inspect.StructType(cls=cls):
            if cls not in structs:
                structs[cls] = []  # a struct may hold itself
                fields = [
                    f"{each.encode_name}: {_describe(each.type, structs)}{_default(each)}" for each in kind.fields
                ]
                structs[cls] = ["as an array", *fields] if kind.array_like else sorted(fields)
            return cls.__name__
        case inspect.UnionType(types=types):
            return " | ".join(sorted(_describe(each, structs) for each in types))
        case inspect.CollectionType(item_type=item):
            return f"list[{_describe(item, structs)}]"
        case inspect.DictType(value_type=value):
            return f"dict[{_describe(value, structs)}]"
        case inspect.EnumType(cls=cls):
            return " | ".join(sorted(repr(each.value) for each in cls))
        case inspect.LiteralType(values=values):
            return " | ".join(sorted(map(repr, values)))
    return type(kind).__name__.removesuffix("Type").lower()


def saved_structs() -> dict[type, list[str]]:
    structs: dict[type, list[str]] = {}
    for kind in inspect.multi_type_info([*FILES, *DECODED_LATER]):
        _describe(kind, structs)
    return structs


def schema() -> list[list[str]]:
    """Each struct's name and fields. Its module is left out, since moving it changes no save."""
    return sorted([cls.__name__, *fields] for cls, fields in saved_structs().items())
