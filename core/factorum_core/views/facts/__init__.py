"""A campaign's facts in words, shared by every screen and by `show`. They tell only what the given view holds."""

from factorum_core.views.facts.endeavours import (
    Progress,
    doers,
    endeavour,
    forecast,
    gist,
    outlook,
    progress,
    promise,
    status,
    working,
)
from factorum_core.views.facts.headed import SEALED, Facts
from factorum_core.views.facts.misfortunes import misfortune, pace, prospect
from factorum_core.views.facts.sheets import carried, coin, dynasty, party, sheet

__all__ = [
    "SEALED",
    "Facts",
    "Progress",
    "carried",
    "coin",
    "doers",
    "dynasty",
    "endeavour",
    "forecast",
    "gist",
    "misfortune",
    "outlook",
    "pace",
    "party",
    "progress",
    "promise",
    "prospect",
    "sheet",
    "status",
    "working",
]
