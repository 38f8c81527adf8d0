import pytest

from factorum_core.views.types import Progress
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import box, fit, plain, styled, width_of, wrap


@pytest.mark.parametrize("text", ["", "plain", "漢字の名前が長い", "Solène 漢 mixed", "x" * 50])
@pytest.mark.parametrize("width", [1, 2, 7, 8, 30])
def test_a_fitted_line_is_exactly_as_wide_as_asked(text, width):
    assert width_of(fit(styled(text) + styled(text, "dim"), width)) == width


def test_wrapping_counts_cells_and_loses_nothing():
    lines = wrap("漢字の名前が長い and more", 7)
    assert all(width_of(styled(line)) <= 7 for line in lines)
    assert "".join(lines).replace(" ", "") == "漢字の名前が長いandmore"


def test_a_box_stays_square_under_long_labels():
    lines = box([styled("漢" * 40)], 20, 4, "T" * 40, note="n" * 40, foot="f" * 40)
    assert [width_of(line) for line in lines] == [20] * 4


@pytest.mark.parametrize(
    ("progress", "drawn"),
    [((0, 0, 8), "·····"), ((1, 0, 100), "■····"), ((99, 0, 100), "■■■■·"), ((4, 3, 8), "■■□□·"), ((9, 0, 8), "■■■■■")],
)
def test_a_bar_is_empty_or_full_only_when_the_work_is(progress, drawn):
    assert plain(gauges.bar(Progress(*progress), 5)) == drawn


def test_a_dial_fills_with_each_step():
    dots = [sum((ord(cell) - 0x2800).bit_count() for cell in "".join(gauges.dial(full, 6))) for full in range(7)]
    assert dots == sorted(set(dots))


def test_the_plot_steps_between_its_marked_extremes():
    assert [plain(line) for line in gauges.plot([40, 38, 39], 10, 3)] == [
        " 40┤──╮   ",
        "   │  │ ╭─",
        " 38┤  ╰─╯ ",
    ]


def test_a_value_is_plotted_on_the_nearest_row():
    assert plain(gauges.plot([40, 35, 37], 10, 3)[1]).endswith("╭─")
