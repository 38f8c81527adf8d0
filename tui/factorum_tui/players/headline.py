"""The latest roll or piece of news, in large type."""

from collections.abc import Iterator

from factorum_core.model.checks import Test
from factorum_core.model.log import Topic
from factorum_core.model.text import figure
from factorum_core.views.types import Announcement, Banner, Board
from factorum_tui.drawing import big_font
from factorum_tui.drawing.spans import Line, Role, beside, clip, fit, styled, width_of, wrap

Words = list[tuple[str, Role]]
Look = tuple[list[Line], list[Line]]
"""Large letters, and the words beneath them."""

SCALES = (4, 3, 2, 1)
MEASURE = 110  # the longest line of words


def _role(test: Test) -> Role:
    return "good" if test.success else "bad"


def _headlines(view: Board, entry: Announcement | None) -> list[Words]:
    """Ways to put it, fullest first."""
    if entry and entry.news:
        return [[(entry.news.word.upper(), "good" if entry.news.good else "bad")]]
    if entry is None or not entry.tests:
        return [[("REPORT" if entry and entry.topic is Topic.REPORT else view.at_rest.upper(), "brass")]]
    if len(entry.tests) > 1:
        return []
    (test,) = entry.tests
    die, target = f"{test.result:02}", f" v {figure(test.target).replace(',', '')}"
    verdict = "CRITICAL" if test.critical else test.verdict.upper()
    return [
        [(die, "strong"), (f"{target}  ", "dim"), (verdict, _role(test))],
        [(die, _role(test)), (target, "dim")],
    ]


def _caption(text: str, width: int) -> list[Line]:
    """In lines of like length, so that no word is left alone on the last."""
    width = min(width, MEASURE)
    lines = wrap(text, width)
    while len(lines) > 1 and width > len(text) // len(lines) and len(narrower := wrap(text, width - 1)) == len(lines):
        lines, width = narrower, width - 1
    return [styled(line, "strong") for line in lines]


def _large(words: Words, scale: int) -> list[Line]:
    """With a gap beneath. At an odd scale the letters leave half a line, which will do."""
    lines = big_font.banner(words, scale)
    return lines if scale % 2 else [*lines, []]


def _with_detail(news: Banner, scale: int) -> Iterator[list[Line]]:
    """Its word and its figure on one baseline: at one size, or else with the figure smaller."""
    word = _large([(news.word.upper(), "good" if news.good else "bad")], scale)
    for smaller in (each for each in SCALES if scale / 2 <= each <= scale):
        detail = big_font.banner([(f"  {news.detail}", "strong")], smaller)
        blank = styled(" " * width_of(detail[0]))
        above = big_font.height(scale) - len(detail)
        yield beside(word, [*[blank] * above, *detail, *[[]] * (len(word) - above - len(detail))])


def _abreast(entry: Announcement, width: int, scale: int) -> Look | None:
    """A group's dice side by side, each above its owner and how it fell."""
    share = min(width // len(entry.tests), 14 + 6 * scale)
    dice = [_large([(f"{test.result:02}", _role(test))], scale) for test in entry.tests]
    if any(width_of(die[0]) + scale > share for die in dice):
        return None

    def across(cells: list[Line]) -> Line:
        return [span for cell in cells for span in fit(clip(cell, share - 1), share, "centre")]

    return [across(list(cells)) for cells in zip(*dice, strict=True)], [
        across([styled(test.who, "strong") for test in entry.tests]),
        across([styled(f"v {figure(test.target)} ", "dim") + styled(test.margin, _role(test)) for test in entry.tests]),
        *_caption(entry.heading or entry.text, width),
    ]


def _looks(view: Board, entry: Announcement | None, words: list[Line], width: int) -> Iterator[Look]:
    """Every look that is narrow enough, best first."""
    if entry and not entry.news and len(entry.tests) > 1:
        yield from filter(None, (_abreast(entry, width, scale) for scale in SCALES))
    if entry and (news := entry.news) and news.detail and big_font.can_draw(news.word.upper() + news.detail):
        pairs = (large for scale in SCALES for large in _with_detail(news, scale))
        if narrow_enough := [(large, words) for large in pairs if width_of(large[0]) <= width]:
            yield from narrow_enough
            return
    for headline in _headlines(view, entry):
        for scale in SCALES if all(big_font.can_draw(text) for text, _ in headline) else ():
            if width_of((large := _large(headline, scale))[0]) <= width:
                yield large, words


def _cut(words: list[Line], room: int) -> list[Line]:
    if len(words) <= room:
        return words
    return [*words[: room - 1], clip(words[room - 1] + styled(" ") + words[room], width_of(words[0]))]


def draw(view: Board, width: int, usual: int, most: int) -> list[Line]:
    """`usual` lines, or up to `most` where the words need them. News stays large even if its words must be cut."""
    entry, others = (view.headline.lead, view.headline.also) if view.headline else (None, ())
    text = entry.text if entry else view.latest
    also = [clip(styled(f"Also: {' · '.join(others)}", "title"), width)] if others else []
    keeps_large = entry and entry.news and most > big_font.height(1) + len(also)
    words = _cut(_caption(text, width), most - len(also) - (big_font.height(1) if keeps_large else 0)) + also
    looks = list(_looks(view, entry, words, width))
    fitting = (look for room in (usual, most) for look in looks if len(look[0] + look[1]) <= room)
    large, words = next(fitting, ([], words))
    gap: list[Line] = [[]] if large and large[-1] and len(large + words) < usual else []
    lines = large + gap + words
    spare = max(usual - len(lines), 0)
    return [*[[]] * (spare // 2), *(fit(line, width, "centre") for line in lines), *[[]] * (spare - spare // 2)]
