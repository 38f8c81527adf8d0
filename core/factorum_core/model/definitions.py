"""A homebrew endeavour as plain data. `common/homebrew/` checks it and plays it."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from factorum_core.model.records import Public

PLACEHOLDER = re.compile(r"\{(\w+)\}")

Words = Annotated[str, Meta(min_length=1, max_length=120)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Takers = Literal["individual", "group"]  # who takes an endeavour on
FieldType = Literal["text", "number", "faction", "skill", "item", "contact"]


class Data(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(Data):
    """One effect of a homebrew endeavour. `{key}` in `name`, or as the whole `amount`, stands for a field's value."""

    effect: Public[Words]
    name: Public[Annotated[str, Meta(max_length=400)]] = ""
    amount: Public[Amount | Words] = 1
    per_sl: Public[bool] = False
    boon: Public[str] = ""


class Trial(Data):
    skill: Public[Words]
    difficulty: Public[str] = "challenging"
    needed: Public[Annotated[int, Meta(ge=1, le=999)] | None] = None  # set for an extended test


Effects = Annotated[list[Effect], Meta(max_length=20)]


class Definition(Data):
    key: Public[Annotated[str, Meta(pattern=r"\A[a-z][a-z0-9_-]{0,29}\Z")]]
    title: Public[Words]
    rule: Public[Annotated[str, Meta(max_length=400)]] = ""
    scope: Public[Takers] = "individual"
    fields: Public[Annotated[dict[str, FieldType], Meta(max_length=8)]] = {}
    cost: Public[Annotated[int, Meta(ge=0, le=1_000_000)] | Words] = 0
    test: Public[Trial | None] = None
    success: Public[Effects] = []
    failure: Public[Effects] = []
    critical: Public[Effects] = []
    fumble: Public[Effects] = []

    @property
    def name(self) -> str:
        """A definition's key, which never changes and so serves as both its name and its id."""
        return self.key

    @property
    def id(self) -> str:
        return self.key

    @property
    def outcomes(self) -> dict[str, list[Effect]]:
        return {"success": self.success, "failure": self.failure, "critical": self.critical, "fumble": self.fumble}
