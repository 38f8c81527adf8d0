"""Keys that were meant for somewhere else."""

import random

import pytest

from factorum_saves.store import preferences
from tests.stories.conftest import player_at

WORDS = """
Auspex under Vex quill Ursa Vlad Vraks void vex quiet Quintus usual Uriah uncle hull just July guard lucky squad plus
pull Tull The Throne sun rum mutant augur bolter Rapport lasgun Магос 250 2u glue gaunt jury helot tutor used Ulm
""".split()  # noqa: SIM905
PLACES = {"roster": "", "log": "4", "help": "?", "details": "⏎", "preview": "p"}


@pytest.fixture
def screen(gm):
    """With a secret to give away, a step to undo and another to redo."""
    return gm("note Treason secret=yes", "give Vex solars=+1", "give Vex solars=+20", "give Vex solars=+300", "undo")


def solars(screen):
    return screen["characters/Vex/solars"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("place", PLACES)
def test_no_stray_word_changes_anything_unnoticed(screen, table, home, place, seed):
    rng, dash = random.Random(seed), screen.app.dash
    for word in rng.sample(WORDS, 14):
        table.script(["give Vex solars=+1", "give Vex solars=+2", "undo"])
        before = table.read().history
        screen.keys(f"⎋ ⎋ ⎋ 1 {PLACES[place]}")
        typed = word + rng.choice(["", "\r"])
        screen.send(typed.encode())
        after = table.read().history
        assert not (dash.finished or dash.lifted or preferences.load(home).light), typed
        assert "Treason" not in screen.text, typed
        if after.done[: len(before.done)] != before.done:
            assert screen.shows("Undid"), typed
        elif after.done != before.done:
            assert screen.shows("Redid") or screen.shows("Done") or screen.shows("Mission briefing"), typed


@pytest.mark.parametrize("word", ["under", "usual", "hull", "just", "guard\r", "plus", "under\r"])
def test_a_word_typed_very_slowly_leaves_its_undo_on_screen(screen, word):
    screen.keys("4")
    for letter in word:
        screen.send(letter.encode()).app.dash.pause()
    assert solars(screen) < 1021 and screen.shows("Undid")


@pytest.mark.parametrize("word", ["Lumen", "Lumen under Vex", "Vex", "quill", "void", "Tull"])
def test_typing_is_swallowed_with_its_enter(screen, word):
    assert screen.send(word.encode()).shows("That looks like typing")
    assert not screen.keys("⏎").shows("That looks like typing") and screen.app.dash.layer is None
    assert solars(screen) == 1021 and solars(screen.keys("u")) == 1001


def test_a_key_that_waits_shows_nothing_meanwhile(screen):
    dash = screen.app.dash
    for key in "vV":
        dash.press(key)
        assert not dash.visible.secrets
        dash.press("escape")
    assert "Treason" not in screen.send(b"").text and "Treason" in screen.send(b"V\r").text


def test_quick_keys_that_are_meant_still_work(screen):
    assert solars(screen.send(b"uuUU")) == 1021 and screen.shows("and 3 before")
    assert screen.send(b"V\rp").shows("Latest") and screen.app.dash.lifted


@pytest.mark.parametrize("story", ["j", "x", "a [endeavour: Income]", "?", "⏎", "p", "v", ":", "+", "a ⎋", "w"])
def test_the_notice_of_an_undo_outlasts_other_keys(screen, story):
    assert screen.keys(f"u {story}").shows("Undid")


@pytest.mark.parametrize("story", ["⎋", "$ [solars: 5] ✓"])
def test_esc_or_a_new_step_clears_that_notice(screen, story):
    assert not screen.keys(f"u {story}").shows("Undid")


@pytest.mark.parametrize(
    ("sent", "left"),
    [
        (b"\x1b\x7fun", "one two un"),
        (b"\x1bbun", "one two unthree"),
        (b"\x1b[1;3D\x1b[1;5D\x0bun", "one un"),
        (b"\x01\x1bdun", "un two three"),
        (b"\x01\x1bfun\x05!", "oneun two three!"),
        (b"\x1b\x7f" * 5 + b"\x08un", "un"),
    ],
)
def test_word_keys_edit_the_field(screen, sent, left):
    screen.keys("a [endeavour: Scout] [area] «one two three»").send(sent).keys("✓")
    assert screen["endeavours/1/fields/area"] == left and solars(screen) == 1021


@pytest.mark.parametrize("sent", [b"\x1bu", b"\x1bU", b"\x1bV", b"\x1bq", b"\x1b[117;3u"])
def test_a_letter_that_may_have_come_with_alt_changes_nothing(screen, sent):
    dash = screen.keys("a [endeavour: Scout] [area] «one»").send(sent).app.dash
    assert solars(screen) == 1021 and not dash.lifted and not dash.finished


def test_keys_and_pastes_do_nothing_while_the_terminal_is_too_small(screen):
    assert solars(screen.resize(60, 20).keys("uuu")) == 1021
    screen.resize(80, 24).keys("a [endeavour: Scout] [area] «Docks»").resize(60, 20).paste("unseen").keys("«q» ⏎")
    assert screen["endeavours"] == []
    assert screen.resize(80, 24).keys("✓")["endeavours/1/fields/area"] == "Docks"


@pytest.mark.parametrize("letter", "фθש")
def test_a_letter_of_another_script_gives_a_hint(screen, table, seat, display, letter):
    for each in (screen, seat(table, "Vex"), display(table)):
        assert each.keys(letter).shows("switch the keyboard's layout")
    assert screen.keys(f"⎋ a [endeavour: Scout] [area] «{letter}» ✓")["endeavours/1/fields/area"] == letter


@pytest.mark.parametrize(("typed", "leaves"), [("quill", False), ("q", True)])
def test_a_word_in_q_does_not_close_a_seat(table, typed, leaves):
    player = player_at(table, "Vex")
    for key in typed:
        player.press(key)
    assert not player.finished
    player.pause()
    assert player.finished is leaves


def test_one_backspace_too_many_leaves_the_prompt_open(gm):
    screen = gm().keys("t")
    title = screen.app.dash.prompt.title
    assert screen.keys("⌫ ⌫").app.dash.prompt.title == title


def test_a_name_typed_slowly_never_lifts_the_veil(gm):
    screen = gm("note Treason secret=yes")
    for key in "Vex⏎":
        assert "Treason" not in screen.keys(key).text
