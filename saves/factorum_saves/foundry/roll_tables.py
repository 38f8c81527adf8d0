"""A RollTable exported from Foundry VTT. A result has `text` up to version 12, and `name` and `description` since."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from factorum_core.model.errors import Refusal
from factorum_saves.foundry.nodes import Node
from factorum_saves.names import clean

LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}|\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?")  # or a roll, in text
BREAKS = ("p", "br", "div", "li", "tr", "td", "h1", "h2", "h3", "h4", "h5", "h6")


class VisibleText(HTMLParser):
    """The text of some HTML, without the sections that Foundry keeps secret from players."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.secret_depth = 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "section" and (self.secret_depth or "secret" in (dict(attrs).get("class") or "").split()):
            self.secret_depth += 1
        self.handle_data(" " if tag in BREAKS else "")

    def handle_endtag(self, tag: str) -> None:
        if tag == "section" and self.secret_depth:
            self.secret_depth -= 1
        self.handle_data(" " if tag in BREAKS else "")

    def handle_data(self, data: str) -> None:
        if not self.secret_depth:
            self.pieces.append(data)


def _plain(html: Node) -> str:
    text = LINK.sub(lambda link: link[1] or link[3] or link[2] or "", "".join(VisibleText(html.text()).pieces))
    return " ".join(clean(text).split())


def is_one(document: Node) -> bool:
    return document["results"].value is not None


def results(document: Node) -> Iterator[dict[str, str | int]]:
    """Each result's `low` and `high` faces, its `name` and its `words`."""
    for result in document["results"].elements():
        faces = [face.amount() for face in result["range"].elements()]
        if len(faces) != 2:
            raise Refusal(f"{result['range'].path} should be two numbers")
        name, words = _plain(result["name"]), _plain(result["description"]) or _plain(result["text"])
        yield {"low": faces[0], "high": faces[1], "name": name or words, "words": words if name else ""}
