"""The colours of the dark theme, phosphor, and of the light one, parchment.

Every colour is one of the terminal's standard 256, so the screen looks the same over SSH.
"""

from functools import cache
from typing import get_args

from rich.style import Style
from textual.theme import Theme

from factorum_tui.drawing.spans import Role

Palette = dict[tuple[Role, bool], Style]

COLOURS = {
    "phosphor": {
        "paper": "#121212",
        "cursor": "#303030",
        "text": "#afd7af",
        "strong": "#d7ffd7",
        "dim": "#87af87",
        "frame": "#5f875f",
        "brass": "#d7af5f",
        "title": "#ffd787",
        "good": "#87ff87",
        "bad": "#ff875f",
        "secret": "#d7afff",
    },
    "parchment": {
        "paper": "#ffffd7",
        "cursor": "#d7d7af",
        "text": "#303030",
        "strong": "#080808",
        "dim": "#585858",
        "frame": "#af875f",
        "brass": "#875f00",
        "title": "#870000",
        "good": "#005f00",
        "bad": "#af0000",
        "secret": "#5f00af",
    },
}
PLAIN = "plain"  # for NO_COLOR: the terminal's own two colours, with weight and inversion alone
BOLD = ("strong", "title", "inverse")


def theme(name: str) -> Theme:
    """A palette as a Textual theme. Each colour is also a variable of the stylesheet: `brass` is `$ink-brass`."""
    if name == PLAIN:
        own = "ansi_default"
        variables = ["ansi-background", "ansi-foreground", *(f"ink-{role}" for role in get_args(Role))]
        return Theme(name, own, foreground=own, background=own, ansi=True, variables=dict.fromkeys(variables, own))
    colours = COLOURS[name]
    return Theme(
        name,
        colours["brass"],
        foreground=colours["text"],
        background=colours["paper"],
        dark=name == "phosphor",
        variables={f"ink-{role}": colour for role, colour in colours.items()},
    )


def _style(name: str, role: Role, lit: bool) -> Style:
    if name == PLAIN:
        return Style(bold=role in BOLD or role == "bad", reverse=lit != (role == "inverse"))
    colours = COLOURS[name]
    if role == "inverse":
        return Style(color=colours["paper"], bgcolor=colours["brass"], bold=True)
    return Style(color=colours[role], bgcolor=colours["cursor" if lit else "paper"], bold=role in BOLD or None)


@cache
def palette(name: str) -> Palette:
    return {(role, lit): _style(name, role, lit) for role in get_args(Role) for lit in (False, True)}
