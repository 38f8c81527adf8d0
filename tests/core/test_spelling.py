"""Whatever `parse` reads, `spell` writes as a line that reads the same."""

import shlex

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from tests.core.table import Table

STATE = Table("character Vex", "character Mira", "note Rain").state
AWKWARD = st.sampled_from([*"\"'\\#=,-+ ", "Vex", "a", "é", "林", "7", "text=", "name=", "who=", "yes"])
TEXTS = st.lists(AWKWARD, min_size=1, max_size=6).map("".join) | st.text(st.characters(categories="LNPS"), min_size=1)
LINES = [
    "note {text}",
    "note text={text} secret={flag}",
    "character {text} solars={number}",
    "character name={text} tech_priest={flag}",
    "give Vex solars=+{number} why={text}",
    "give {text} solars=-{number}",
    "item Vex {text} flaws={other}",
    "skill who={text} skill={other} total={number}",
    "rename character {text} to={other}",
    "declare scout who={text} area={other}",
    "misfortune {text} limit={number} hidden={flag}",
    "amend {number} text={text}",
]


@given(st.sampled_from(LINES), TEXTS, TEXTS, st.integers(1, 99), st.sampled_from(["yes", "no"]))
@settings(max_examples=400)
def test_a_spelt_command_reads_back_the_same(template, text, other, number, flag):
    line = template.format(text=shlex.quote(text), other=shlex.quote(other), number=number, flag=flag)
    try:
        command = parse(STATE, line)
    except Refusal:
        reject()
    again = parse(STATE, spell(command))
    assert again == command and spell(again) == spell(command)


def test_each_of_those_lines_can_be_read():
    for template in LINES:
        assert parse(STATE, template.format(text="Vex", other="Mira", number=5, flag="yes"))
