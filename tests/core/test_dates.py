import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.model import dates
from factorum_core.model.errors import Refusal


def dated(text, day=0):
    state = new_state()
    state.day = day
    state.eras = [dates.read_epoch(state, text)]
    return state


@pytest.mark.parametrize("text", ["3.512.815.M41", "0.000.001.M42", "9.999.999.M41", "5.000.000.M41", "1.001.001.M1"])
def test_a_date_reads_back_as_written(text):
    assert dates.date(dated(text, day=77)) == text


@pytest.mark.parametrize("text", ["3 512 815 m41", "3512815.M41", "3512815M41"])
def test_other_ways_to_write_one(text):
    assert dates.date(dated(text)) == "3.512.815.M41"


@pytest.mark.parametrize("gap", ["", ".", " ", "/", "-", ",", ":", ". ", "·"])
@pytest.mark.parametrize(
    ("parts", "date"),
    [
        (["816", "M41"], "3.000.816.M41"),
        (["m41", "816"], "3.000.816.M41"),
        (["004", "816", "M41"], "3.004.816.M41"),
        (["0", "004", "816", "M41"], "0.004.816.M41"),
        (["012", "M42"], "3.000.012.M42"),
    ],
)
def test_a_date_is_read_with_any_usual_separator(parts, date, gap):
    assert dates.date(dated(gap.join(parts))) == date


@pytest.mark.parametrize("thousandth", range(500, 512))
def test_time_runs_to_the_first_day_on_or_after_a_date(thousandth):
    state, wanted = dated("3.497.815.M41", day=9), f"3.{thousandth}.815.M41"
    day = state.day + dates.days_until(state, wanted)
    assert dates.date(state, day - 1) < wanted <= dates.date(state, day)


@pytest.mark.parametrize(
    ("start", "days", "later"),
    [
        ("3.512.815.M41", 1, "3.514.815.M41"),
        ("3.512.815.M41", 1461, "3.512.819.M41"),
        ("3.512.815.M41", -1461, "3.512.811.M41"),
        ("3.999.815.M41", 1, "3.001.816.M41"),
        ("3.999.999.M41", 1, "3.001.000.M41"),
        ("3.999.000.M41", 1, "3.001.001.M42"),
    ],
)
def test_days_move_the_date(start, days, later):
    assert dates.date(dated(start), days) == later


def test_short_and_plain_dates():
    assert dates.date(dated("3.512.815.M41"), short=True) == "512.815"
    assert dates.date(new_state(), 1200) == "Day 1,200"


@pytest.mark.parametrize(
    "text", ["", "M41", "815", "8150.M41", "3.512.815", "3.512.815.M0", "3.5120.815.M41", "٣.512.815.M41"]
)
def test_what_is_no_date(text):
    with pytest.raises(Refusal, match="not an Imperial date"):
        dated(text)


@pytest.mark.parametrize(
    ("days", "text"), {0: "0 days", 1: "1 day", 30: "1 month", 45: "45 days", 90: "3 months"}.items()
)
def test_spans(days, text):
    assert dates.span(days) == text
