"""The stateless form, on a flow with every sort of question and on every endeavour of each game."""

import pytest
from starlette.datastructures import QueryParams

from factorum_core.forms.form import Form, Option, Question, run
from factorum_core.forms.seats.sending import Sending
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Names, Number
from factorum_core.views.types import Gauge
from factorum_saves import demo
from factorum_saves.players import Feed
from factorum_web import drawing, form, pages
from tests.web.serving import Tags

MOOD = Option("mood", detour=Question("mood", "mood", options=[Option("grim"), Option("glad")], blank="none"))


def flow(asking):
    asking.ask(Question("way", "way", options=[Option("sea"), Option("air", note="no wings", blocked=True)]))
    days = Number("days", "how long", low=-5, high=9)
    asking.ask(Question("days", "days", parse=days.parse, numeric=True, extras=[MOOD], preview=lambda n: [f"{n} days"]))
    crew = [Option("Ann"), Option("Bo\\, the Elder"), Option("Cy", unlikely=True)]
    asking.ask(Question("crew", "crew", options=crew, parse=Names("crew", "").parse, several=True, blank="nobody"))
    asking.ask(
        Question("port", "port", suggest=lambda typed: [Option(f"{typed[:3]} Bay"), Option(f"{typed[:3]} Head")])
    )
    asking.confirm("proposes it", ["It is far."])
    return Sending((" ".join(f"{key}={value}" for key, value in asking.answers.items() if value),))


def at(query):
    return form.follow(lambda answers: run(flow, Form(None, None, answers)), QueryParams(query))


def drawn(step):
    page, content = pages.PageKey("x", pages.FORM), pages.Content("", "")
    return pages.render("form", page=page, title="", content=content, light=False, step=step, ticket="")


def test_a_closed_option_says_why():
    assert "no wings" in drawn(at("")).partition("Closed just now")[2]


def test_a_refused_answer_stays_in_its_box_with_the_cause():
    step = at("a.way=sea&q=days&text=12")
    assert (step.question.key, step.typed) == ("days", "12") and "must be from" in drawn(step)
    assert "days is needed" in at("a.way=sea&q=days&text=").error
    assert "not one of the choices" in at("a.way=land&a.days=3").error


def test_a_draft_is_previewed_and_outlasts_an_extra():
    assert at("a.way=sea&draft=4").consequence == (["4 days"], False)
    aside = at("a.way=sea&q=days&text=4&extra=mood")
    assert (aside.question.key, aside.waiting, at(aside.back).typed) == ("mood", "4", "4")
    step = at("a.way=sea&waiting=4&q=mood&pick=grim")
    assert (step.question.key, step.typed, step.answers["mood"]) == ("days", "4", "grim")


def test_going_back_keeps_the_answer():
    step = at(at("a.way=sea&a.days=-3&q=crew&pick=Bo\\, the Elder&text=Di").back)
    assert [each["value"] for each in Tags(drawn(step)).named("input") if "checked" in each] == ["Bo\\, the Elder"]
    assert step.typed == "Di"
    step = at(step.back)
    assert step.typed == "-3"
    step = at(step.back)
    assert (step.marked, step.back) == ("sea", None)
    assert at("q=way&marked=sea").question.key == "days"


def test_suggestions_are_offered_and_then_the_whole_is_shown_once_before_it_is_sent():
    so_far = "a.way=sea&a.days=3&a.crew=&q=port"
    assert [each.value for each in at(f"{so_far}&text=Ash").options] == ["Ash Bay", "Ash Head"]
    step = at(f"{so_far}&pick=Ash Head")
    assert step.sending.lines == ("way=sea days=3 port=Ash Head",)
    assert all(words in drawn(step) for words in ("It is far.", "nobody", "Send to the GM"))


def test_every_endeavour_and_each_of_its_extras_can_be_drawn_and_proposed(home):
    campaign = home.create("saga", demo.build())
    campaign.run(
        """homebrew '{"key": "vigil", "title": "Long Vigil", "fields": {"where": "text", "hours": "number"}}'"""
    )
    campaign.run("rule slots=4")
    feed, proposed = Feed(campaign), set()
    for who in feed.board().characters:
        seat = feed.place(who.id).seat
        try:
            menu = form.follow(seat.ask, QueryParams())
        except Refusal:
            continue
        for kind in menu.options:
            step = form.follow(seat.ask, QueryParams({"q": menu.question.key, "pick": kind.value}))
            while not (step.sending or step.error):
                for extra in form.detours(step.question):
                    aside = form.follow(seat.ask, QueryParams([*form.fields(step.given), ("extra", extra.detour.key)]))
                    assert aside.aside and "Back" in drawn(aside)
                assert "<form" in drawn(step)
                typed = "10" if step.question.numeric else "Something" if step.question.takes_text else ""
                answer = [("q", step.question.key), ("pick", step.options[0].value if step.options else typed)]
                step = form.follow(seat.ask, QueryParams([*form.fields(step.given), *answer]))
            assert ("Send to the GM" in drawn(step)) == bool(step.sending)
            if step.sending:
                proposed.add(kind.value)
    assert {
        "vigil",
        "income",
        "commission",
        "background",
        "freeform",
        "whispers",
        "+buy",
        "+sell",
        "+acquire",
    } <= proposed


@pytest.mark.parametrize(
    ("gauge", "styles"),
    [
        (Gauge(2, 3), ["full", "full", "empty"]),
        (Gauge(9, 2), ["full", "full"]),
        (Gauge(-1, 1), ["empty"]),
        (Gauge(2, None), ["full", "full", "unknown"]),
        (Gauge(30, None), ["full", "unknown"]),
        (Gauge(5, 999), ["full", "empty"]),
        (None, ["empty"]),
    ],
)
def test_a_dial_has_a_segment_for_each_step_that_is_known(gauge, styles):
    assert [arc.style for arc in drawing.dial(gauge)] == styles
