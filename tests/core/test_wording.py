import pytest

from factorum_saves.history.editor import Editor
from factorum_saves.store.home import new_history


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("give Vex solars=+500 xp=+100", "Vex gains 500 solars and 100 XP."),
        ("give Vex solars=-5 xp=+100", "Vex pays 5 solars and gains 100 XP."),
        ("give Vex solars=-5 xp=+100 corruption=+1", "Vex pays 5 solars, and gains 100 XP and 1 Corruption."),
        ("influence Vex Navy value=0", "Vex now has no Influence with the Navy."),
        ("influence patron Navy value=0", "The Patron now has no Influence with Navy."),
        ("hand Vex Mira item=Knife solars=5", "Vex hands 5 solars and Knife to Mira."),
    ],
)
def test_what_the_log_says(line, told):
    editor = Editor(new_history("saga", ["maledictum"]), lambda sides: 1)
    for each in ("character Vex solars=10", "character Mira", "item Vex Knife", line):
        editor.run(each)
    assert list(editor.history.entries())[-1].text == told
