"""Users' text stays text in every format."""

import csv
import io
import random
import re
import shlex
import string
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from factorum_core.model.fields import MAX_NAME, MAX_TEXT
from factorum_saves.exports import discord, export, markdown
from factorum_saves.recaps import Recaps

MARKUP = [
    "<script>alert(1)</script>",
    "</title><img src=x onerror=alert(1)>",
    "{{ 7 * 7 }} &amp; &#60;",
    "@everyone @here <@123> <@&456> <#789>",
    "# Big **bold** _slanted_ ~~struck~~ ||hidden|| `code` ```",
    "[click](https://example.org) ![x](y) ftp://example.org/a_b :skull:",
    "> quoted \\",
    "1. first",
    "-# small",
    "---",
    "=1+1",
    "+1",
    'A;=1+1;"@SUM(A1)"',
]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def recap(snapshot):
    return discord.pieces(Recaps(snapshot).view())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def with_text(home):
    """A campaign that has one text in each of the places where a user can put it."""

    def make(name, text):
        campaign, word = home.create(name), shlex.quote(text)
        campaign.script(
            [
                f"campaign title={word}",
                f"character {word} solars=5",
                f"give party solars=+1 why={word}",
                f"skill {word} Command total=50",
                f"boon {word} scouted {word}",
                f"note {word}",
                f"declare background who={word} name={word} days=9",
                "roll 1 d100=5 modifier=10",
                f"misfortune {word} limit=5 start=1",
            ]
        )
        return campaign.read()

    return make


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text(with_text, text):
    marked, plain = with_text("marked", text), with_text("plain", "Plain")

    for format, as_html in (("html", str), ("md", MARKDOWN.render)):
        page, model = (Page(as_html(export(each, format))) for each in (marked, plain))
        assert page.tags == model.tags
        assert page.text == model.text.replace("Plain", text)

    (message,), (model,) = recap(marked), recap(plain)
    assert not re.search("@[^\u200b]", message)
    assert re.sub(r"\\(.)", r"\1", message).replace("\u200b", "") == model.replace("Plain", text)
    live, ours = (
        re.findall(r"[*_~|`<>#\[\]]|://|^- [-\d]+\.? ", re.sub(r"\\.", "x", each), re.M) for each in (message, model)
    )
    assert live == ours

    for delimiter in ",;":
        rows = list(csv.reader(io.StringIO(export(marked, "csv")), delimiter=delimiter))
        formulas = [cell for row in rows for cell in row if re.match(r"\s*[-=+@]", cell)]
        assert formulas == ([] if delimiter == ";" else ["-1"])  # Profit Factor, which is a number


ADDRESSES = [
    "https://example.org/maps/hive_tarsus.png?at=1&to=2#gate",
    "HTTP://192.168.1.20:8040/",
    "http://[::1]:8040/a",
    "https://example.org/@vex/~old/_draft_/*/a*b?x=1&copy;y",
    "https://example.org/wiki/Hive_(city)",
    "https://straße.example/Зал",
]


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("frame", ["{}", "See {}.", "*Map* ({}), @here", "“{}”|| {}!"])
def test_a_bare_address_stays_whole(campaign, address, frame):
    note = frame.replace("{}", address)
    campaign.run(f"note {shlex.quote(note)}")
    (message,), text = recap(campaign.read()), export(campaign.read(), "md")
    assert message.count(address) == text.count(address) == frame.count("{}")
    assert "@here" not in message and "||" not in message and f"{address}\\" not in message
    assert note in Page(MARKDOWN.render(text)).text


@pytest.mark.parametrize(
    "text", ["[a](https://x.org)", "[a]( https://x.org )", "https://x.org/[a](https://y.org)", "https://x.org/<@1>"]
)
def test_an_address_carries_no_masked_link_or_ping(text):
    for escaped in (discord.escape(text), markdown.escape(text)):
        assert not re.search(r"(?<!\\)[\[\]]|<@1", escaped)
    assert discord.escape("https://x.org/@everyone") == "https://x.org/%40everyone"


def test_any_punctuation_survives_markdown():
    rng = random.Random(1)
    for _ in range(2000):
        text = "".join(rng.choices(string.punctuation + "a1 ", k=rng.randint(1, 8))).strip() or "a"
        for frame, tags in (("- {}", ["ul", "li"]), ("# {}", ["h1"])):
            page = Page(MARKDOWN.render(frame.format(markdown.escape(text))))
            assert ([tag for tag, _ in page.tags], page.text.strip()) == (tags, text)


def test_the_page_stands_alone(with_text):
    html = export(with_text("saga", "Plain"), "html", gm=True)
    page = Page(html)
    assert not {tag for tag, _ in page.tags} & {"script", "link", "img", "iframe"}
    assert not re.search(r"url\(|@import|src=|href=\"[^#]", html)
    assert "default-src 'none'" in html


@pytest.mark.parametrize("filler", ["x", "*", "@", "😀", "word "])
def test_recap_pieces_fit_and_lose_nothing(campaign, filler):
    title, note = ((filler * MAX_TEXT)[:length].strip() for length in (MAX_NAME, MAX_TEXT))
    campaign.run(f"campaign title='{title}'")
    campaign.script([f"note '{note}'", "advance days=1", *(f"note 'N{number}'" for number in range(60))] * 3)
    pieces = recap(campaign.read())
    assert all(len(piece.encode("utf-16-le")) <= 2 * 2000 for piece in pieces)
    assert all(piece.partition("\n")[0].endswith(f"({at}/{len(pieces)})") for at, piece in enumerate(pieces, 1))
    assert all(piece.splitlines()[-1].startswith("- ") for piece in pieces)
    bodies = "".join(piece.partition("\n")[2] for piece in pieces)
    mark = "\\*" if filler == "*" else filler.strip()
    assert bodies.count(mark) == 3 * note.count(filler.strip())
    assert re.findall(r"N(\d+)", bodies) == [str(number) for number in range(60)] * 3
    assert export(campaign.read(), "discord").removesuffix("\n").split("\n\n") == pieces
