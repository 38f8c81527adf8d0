"""What each format tells, and what it keeps back."""

import csv
import io
import os
import random
import re

import pytest
from msgspec import structs

from factorum_core.model.errors import Refusal
from factorum_core.views import chronicle
from factorum_saves.exports import OF_THE_LOG, chart, export
from factorum_saves.history.editor import Editor
from factorum_saves.store import archive
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.format import Head
from factorum_saves.store.home import new_history
from tests.core.random_play import random_lines

FOR_PLAYERS = list(OF_THE_LOG)
FORMATS = [*OF_THE_LOG, "backup"]
CHRONICLES = ["md", "html", "discord"]
STORY = [
    "character Vex solars=500",
    "skill Vex Stealth total=45 advances=1",
    "skill Vex Command total=50",
    "dynasty profit=40",
    "declare training who=Vex skill=Stealth",
    "roll 1 d100=20 modifier=10",
    "note 'The steward lies' secret=yes",
    "advance days=10",
    "resolve",
    "mission start",
    "give dynasty profit=+5 why=salvage",
    "mission end",
    "declare background who=Vex name=Survey months=2",
    "roll 2 d100=20 outcome=7",
    "advance days=10",
    "misfortune Pirates limit=6 start=2",
    "advance days=20",
]


@pytest.fixture
def story(campaign):
    campaign.script(STORY)
    return campaign.read()


def composed(snapshot, downtime=None):
    return chronicle.compose(snapshot.state, list(snapshot.log()), secrets=True, downtime=downtime)


@pytest.mark.parametrize("format", ["md", "html"])
def test_the_story_runs_from_downtime_through_briefing_to_mission(story, format):
    marks = ["sets out to hone", "Mission briefing", "goes in with Advantage", "salvage", "Pirates", "Unfinished"]
    assert re.search(".*".join(marks), export(story, format), re.DOTALL)


@pytest.mark.parametrize(
    ("format", "heading"), [("md", "### The mission “A &#60;b"), ("html", "<h3>The mission “A &lt;b")]
)
@pytest.mark.parametrize("edge", ["mission start", "mission end"])
def test_a_mission_is_headed_with_its_name(campaign, format, heading, edge):
    campaign.script([f"{line} name='A <b>'" if line == edge else line for line in STORY])
    assert heading in export(campaign.read(), format)


def test_a_missions_name_is_not_read_from_the_words_of_its_entries(campaign):
    campaign.script(["mission start name='The “Red” Sump'", "mission end"])
    snapshot = campaign.read()
    reworded = [structs.replace(entry, text="The mission “Onward” goes on.") for entry in snapshot.log()]
    assert chronicle.compose(snapshot.state, reworded, None, secrets=False).chapters[0].mission_name == "The “Red” Sump"


def test_bookkeeping_is_set_aside(story):
    first = composed(story).chapters[0]
    assert [line.text for line in first.bookkeeping][-1] == "Vex has Command at 50."
    assert not any("Command" in line.text for line in first.story)
    assert "Vex has Command" not in export(story, "discord")


@pytest.mark.parametrize("format", ["md", "html", "csv"])
def test_a_roll_shows_its_working(story, format):
    assert "Stealth 45 + modifier 10 = 55" in export(story, format)


def test_the_briefing_can_be_printed_before_the_mission(campaign):
    campaign.script(STORY[: STORY.index("mission start")])
    assert composed(campaign.read()).chapters[0].briefing == ["Vex will go in with Advantage on one Stealth test."]


@pytest.mark.parametrize("format", FOR_PLAYERS)
def test_one_downtime_leaves_out_the_others(story, format):
    first, second = (export(story, format, downtime=number) for number in (1, 2))
    assert "salvage" in first and "salvage" not in second
    assert "Survey" in second and "Survey" not in first


@pytest.mark.parametrize("format", FOR_PLAYERS)
def test_an_unknown_downtime_is_refused(story, format):
    for number in (0, 3):
        with pytest.raises(Refusal, match=f"no downtime {number} .* from downtime 1 to 2"):
            export(story, format, downtime=number)


@pytest.mark.parametrize("format", CHRONICLES)
def test_an_empty_campaign_has_a_chronicle_without_profit_factor(campaign, format):
    text = export(campaign.read(), format, downtime=1)
    assert "Downtime 1" in text and "Profit Factor" not in text


def test_profit_factor_carries_from_one_downtime_to_the_next(story):
    def readings(downtime):
        return [(each.day, each.value) for each in composed(story, downtime).readings]

    assert readings(None) == [(0, 40), (10, 45), (20, 43), (40, 43)]
    assert readings(1) == [(0, 40), (10, 45)]
    assert readings(2) == [(10, 45), (20, 43), (40, 43)]
    assert "| Day 20 | 2 | 43 | −2 |" in export(story, "md")


def test_profit_factor_set_by_an_import_is_charted(campaign):
    campaign.batch(["character Vex", "dynasty profit=33"], "A roster is imported.")
    assert [each.value for each in composed(campaign.read()).readings] == [33]


def test_the_chart_is_a_staircase_to_scale(story):
    drawn = chart.draw(composed(story).readings)
    height = {rule.label: rule.at for rule in drawn.rules}
    assert list(height) == ["38", "40", "42", "44", "46"]
    y40, y43, y45 = height["40"], (height["42"] + height["44"]) / 2, (height["44"] + height["46"]) / 2
    quarter = (chart.RIGHT - chart.LEFT) / 4
    corners = [(0, y40), (1, y45), (2, y43), (4, y43)]
    assert [float(number) for step in re.findall(r"H([\d.]+)V([\d.]+)", drawn.path) for number in step] == (
        pytest.approx([number for x, y in corners for number in (chart.LEFT + x * quarter, y)], abs=0.1)
    )
    assert drawn.path in export(story, "html")


def test_the_table_has_a_row_for_each_entry(story):
    rows = list(csv.DictReader(io.StringIO(export(story, "csv", gm=True).removeprefix("\ufeff"))))
    assert [row["text"] for row in rows] == [entry.text for entry in story.log()]
    assert [row["text"] for row in rows if row["secret"] == "yes"] == ["The steward lies"]
    assert [(row["day"], row["profit_factor"]) for row in rows if row["profit_factor"]] == [
        ("0", "40"),
        ("10", "45"),
        ("20", "43"),
    ]


@pytest.mark.parametrize("format", CHRONICLES)
def test_only_the_gm_gets_secrets(story, format):
    for secret in ("The steward lies", "outcome 07", "at most −6", "with secrets"):
        assert secret in export(story, format, gm=True)
        assert secret not in export(story, format)


def test_campaigns_that_differ_only_in_secrets_export_the_same_bytes(home):
    def play(name, *, dice, limit, secrets):
        campaign = home.create(name, new_history("Saga"))  # each with a seed of its own
        campaign.script(
            [
                *STORY[:4],
                "patron Kael",
                "faction Navy",
                "base Den defences=2",
                *secrets,
                "declare bank who=Vex amount=100 risk=10",
                "declare background who=Vex name=Survey months=2",
                f"roll 2 d100=20 {dice}",
                f"misfortune Pirates start=1 {limit}",
                "advance days=50",
                "mission start",
                "mission end",
            ]
        )
        return campaign.read()

    plain = play("one", dice="outcome=1 time=1", limit="limit=5 every=60", secrets=[])
    plotted = play(
        "two",
        dice="outcome=100 time=100",
        limit="limit=9 every=90",
        secrets=[
            "note 'Kael is false' secret=yes",
            "influence patron Navy value=3",
            "degrade",
            "misfortune Cult limit=9 every=7 hidden=yes",
        ],
    )
    assert plain.state.endeavours[1].stage != plotted.state.endeavours[1].stage  # one report already waits
    for downtime in (None, 1, 2):
        for format in FOR_PLAYERS:
            assert export(plain, format, downtime=downtime) == export(plotted, format, downtime=downtime)
    for format in FORMATS:
        assert export(plain, format, gm=True) != export(plotted, format, gm=True)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_loses_no_entry_and_tells_no_secret(tmp_path, seed):
    rng, history = random.Random(seed), new_history("Saga")
    history.state.seed = str(seed)
    for _ in range(200):
        before = history.state.copy()
        try:
            Editor(history, lambda sides: rng.randint(1, sides)).run(random_lines(rng, before))
        except Refusal:
            history.state = before
    snapshot = Snapshot(tmp_path, Head(history))
    log = history.entries()
    open_texts = {entry.text for entry in log if not entry.secret}
    told = [
        text
        for chapter in composed(snapshot).chapters
        for text in (*chapter.briefing, *(line.text for line in chapter.story + chapter.mission + chapter.bookkeeping))
    ]
    assert sorted(text for text in told if " will go in with " not in text) == sorted(entry.text for entry in log)
    secrets = {entry.text for entry in log if entry.secret} - open_texts
    assert secrets
    for format in FOR_PLAYERS:
        text = export(snapshot, format)
        assert not any(secret in text for secret in secrets)
    assert archive.load(export(snapshot, "backup", gm=True).encode()).history == history


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_prints_or_writes_utf_8(cli, story, tmp_path, format):
    expected = export(story, format, gm=True).encode()
    result = cli("export", "saga", "--format", format, "--gm")
    assert (result.exit_code, result.stdout_bytes, result.stderr) == (0, expected, "")
    assert cli("export", "saga", "--format", format, "--gm", "-o", tmp_path / "out").output == ""
    assert (tmp_path / "out").read_bytes() == expected
    assert expected.endswith(b"\n") and b"\r" not in expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--format", "backup"], "needs --gm"),
        (["--format", "backup", "--gm", "--downtime", 1], "whole campaign"),
        (["--downtime", 9], "no downtime 9"),
    ],
)
def test_a_refusal_leaves_the_file_alone(cli, story, tmp_path, arguments, message):
    (tmp_path / "out").write_text("kept")
    result = cli("export", "saga", *arguments, "-o", tmp_path / "out")
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr
    assert (tmp_path / "out").read_text() == "kept"


def test_a_file_that_cannot_be_written_is_named(cli, story, tmp_path):
    result = cli("export", "saga", "-o", tmp_path / "absent" / "out.md")
    assert result.exit_code == 1 and "could not write the export" in result.stderr and "absent" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_file_that_may_hold_secrets_is_private_to_its_owner(campaign, cli, tmp_path):
    assert cli("export", "saga", "--format", "backup", "--gm", "-o", tmp_path / "saga.json").exit_code == 0
    assert (tmp_path / "saga.json").stat().st_mode & 0o077 == 0
