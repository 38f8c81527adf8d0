"""The widgets, their frames and their stylesheet."""

import ast
from pathlib import Path

import pytest

import factorum_tui


@pytest.mark.parametrize("text", ["[/]", "[b]x[/b]", "[@click=app.quit]", "$ink-bad\\["])
def test_a_filter_shows_on_the_border_as_typed(gm, text):
    assert f" /{text} ━┓" in gm().keys(f"/ «{text}» ⏎").text


def test_a_long_label_leaves_the_frame_whole(gm):
    top = gm().keys(f"/ «{'漢' * 60}» ⏎").text.splitlines()[2]
    assert top.startswith("┏━ 1 Roster ") and "… ━┓╭─ 2 Endeavours" in top


def test_no_widget_takes_focus(gm):
    assert gm().app.screen.focus_chain == []


def test_a_pane_that_was_covered_keeps_no_secret(gm):
    screen = gm("note Treason secret=yes")
    for cover, uncover in (("+", "+"), ("?", "")):
        assert "Treason" in screen.keys("V ⏎").text
        screen.keys(cover).keys("V")
        assert "Treason" not in screen.keys(uncover).text and screen.shows("4 Log")


def test_the_display_and_a_seat_say_when_they_are_out_of_date(table, seat, display):
    watching, head = [seat(table, "Vex"), display(table)], table.folder / "campaign.json"
    sound = head.read_bytes()
    head.write_text("{")
    assert all(each.follow().shows("Out of date") and each.shows("Mira") for each in watching)
    head.write_bytes(sound)
    assert not any(each.follow().shows("Out of date") for each in watching)


def test_only_one_file_uses_private_names_of_textual():
    from textual.app import App
    from textual.drivers.headless_driver import HeadlessDriver
    from textual.screen import Screen

    app = App()
    names = {name for thing in (app, Screen(), HeadlessDriver) for name in dir(thing)}
    private = {name for name in names if name.startswith("_") and not name.endswith("__")}

    def uses_one(node):
        if isinstance(node, ast.ImportFrom):
            return node.module.startswith("textual") and "._" in node.module
        if isinstance(node, ast.Attribute):
            return node.attr in private and ast.unparse(node.value) != "os"
        return isinstance(node, ast.FunctionDef) and node.name in private

    sources = {path: path.read_text("utf-8") for path in Path(factorum_tui.__file__).parent.rglob("*.py")}
    with_widgets = [path for path, source in sources.items() if "textual" in source or "Panel" in source]
    assert [path.name for path in with_widgets if any(map(uses_one, ast.walk(ast.parse(sources[path]))))] == [
        "internals.py"
    ]
