"""The stateless form, on a flow with every sort of question and on every endeavour of each game."""

import re

import pytest
from markupsafe import Markup
from starlette.datastructures import QueryParams

from factorum_core.forms.form import Form, Option, Question, run
from factorum_core.forms.seats.seat import SeatView
from factorum_core.forms.seats.sending import Sending
from factorum_core.model.fields import Names, Number
from factorum_core.views.types import Gauge
from factorum_saves import demo
from factorum_saves.players import Feed
from factorum_web import drawing, form, pages
from tests.web.serving import Tags

MOOD = Option("mood", detour=Question("mood", "mood", options=[Option("grim"), Option("glad")], blank="none"))
NOBODY = SeatView("Nobody", 1, ())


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


def at(query, **options):
    return form.follow(lambda answers: run(flow, Form(None, None, answers)), QueryParams(query), **options)


def drawn(step, own=NOBODY):
    return pages.render("step", step=step, ticket="", sent=None, unsent="", own=own)


def errors(step):
    return {row.question.key: row.error for row in (*step.rows, *step.extras) if row.error}


def test_the_questions_share_a_page_up_to_a_search_and_begin_with_their_usual_answers():
    step = at("")
    assert {row.question.key: row.answer for row in step.rows} == {"way": "sea", "days": "", "crew": "", "port": ""}
    assert not errors(step) and not step.sending and "Next" in drawn(step)


def test_a_refused_answer_stays_in_its_box_with_the_cause_beside_it():
    step = at("a.way=sea&a.days=12")
    assert list(errors(step)) == ["days"] and step.rows[1].typed == "12" and "must be from" in drawn(step)
    assert "days is needed" in errors(at("a.way=sea&a.days=", insist=True))["days"]


def test_a_list_keeps_what_was_ticked_and_what_was_typed():
    step = at("a.way=sea&a.days=-3&a.crew=Bo\\, the Elder&t.crew=Di")
    ticked = [box["value"] for box in Tags(drawn(step)).named("input") if "checked" in box]
    assert ticked == ["sea", "Bo\\, the Elder", ""] and [row.typed for row in step.rows[1:3]] == ["-3", "Di"]


def test_a_search_is_not_sent_until_one_of_its_matches_has_been_seen():
    searched = "a.way=sea&a.days=3&a.crew=&t.port=Ash"
    assert [option.value for option in at(searched).rows[3].options] == ["Ash Bay", "Ash Head"]
    assert at(searched).has_changed
    step = at(f"{searched}&a.port=Ash Head&a.mood=grim")
    assert not step.has_changed and step.sending.lines == ("mood=grim way=sea days=3 port=Ash Head",)
    assert "It is far." in drawn(step) and "Send" in drawn(step)


def test_an_answer_to_a_question_that_is_not_asked_is_not_sent():
    assert at("a.way=sea&a.days=3&a.crew=&t.port=Ash&a.port=Ash Bay&a.speed=9").has_changed


def test_every_endeavour_can_be_drawn_and_proposed_in_words_for_a_player(home):
    campaign = home.create("saga", demo.build())
    campaign.run(
        """homebrew '{"key": "vigil", "title": "Long Vigil", "fields": {"where": "text", "hours": "number"}}'"""
    )
    campaign.run("rule slots=4")
    feed, proposed = Feed(campaign), set()
    for who in (who for who in feed.board().characters if who.status == "present"):
        seat = feed.place(who.id).seat
        menu = form.follow(seat.ask, QueryParams())
        assert "Rule" in drawn(menu, seat.view())
        for kind in (option.value for option in menu.menu.options if not option.blocked):
            answers = {"a.+kind": kind}
            for _ in range(3):
                step = form.follow(seat.ask, QueryParams(answers))
                assert not {row.question.label.lower() for row in step.rows + step.extras} & {
                    "on",
                    "by",
                    "to",
                    "do",
                    "nth",
                }
                assert not re.search(r"No answer|\*|✦|#\d", Markup(drawn(step)).striptags())
                needed = (row.question for row in step.rows if not row.answer and row.question.blank is None)
                answers |= {f"a.{question.key}": "10" if question.numeric else "Something" for question in needed}
            if step.sending:
                proposed.add(kind)
    usual = {"vigil", "income", "commission", "background", "freeform", "whispers", "+buy", "+sell", "+acquire"}
    assert usual <= proposed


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
