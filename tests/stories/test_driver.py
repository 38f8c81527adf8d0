"""Answering by name: it gets past an added question, and says what it met when it cannot."""

import pytest

from factorum_core.forms.form import Question


@pytest.fixture
def asking(gm):
    """Opens a prompt that asks these questions and then saves what it was told as a note."""

    def open_it(*questions):
        def flow(form):
            answers = [form.ask(question) or "usual" for question in questions]
            return lambda: screen.app.dash.run(f"note {'-'.join(answers)}")

        screen = gm()
        screen.app.dash.ask(flow)
        return screen.follow()

    return open_it


def number(name, **options):
    return Question(name, name, parse=int, **options)


def test_added_questions_with_usual_answers_shift_nothing(asking):
    screen = asking(number("fee", blank="none"), number("amount"), number("risk", initial="5")).keys("[amount: 250] ✓")
    assert screen["log"][-1]["text"] == "usual-250-5"


@pytest.mark.parametrize("story", ["[amount: 250]", "✓"])
def test_an_added_question_with_no_usual_answer_is_named_and_shown(asking, story):
    with pytest.raises(AssertionError, match=r"(?s)met 'fee'.*fee >"):
        asking(number("fee"), number("amount")).keys(story)


def test_a_question_that_is_never_asked_is_not_sought_in_the_next_prompt(asking):
    with pytest.raises(AssertionError, match=r"'amount' and passed \['fee'\], but the step was saved"):
        asking(number("fee", blank="none")).keys("[amount: 250]")


def test_an_option_that_is_not_offered_is_not_mistaken_for_another(gm):
    with pytest.raises(AssertionError, match=r"'endeavour' does not offer 'Inc', but .*'Income'"):
        gm().keys("a [endeavour: Inc]")


@pytest.mark.parametrize("story", ["[amount: 250]", "✓"])
def test_no_key_reaches_the_dashboard_when_no_prompt_is_open(gm, story):
    with pytest.raises(AssertionError, match="no question is open"):
        gm().keys(story)
