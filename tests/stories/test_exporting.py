"""`x` on the dashboard."""

import pytest

MISSION = ["note Rain", "mission start", "mission end"]


def test_only_downtimes_that_exist_are_offered(gm):
    screen = gm("campaign downtime=4", "note Rain").keys("x ⏎")
    assert [number for number in range(1, 6) if screen.shows(f"Downtime {number}")] == [1, 4]


@pytest.mark.parametrize(("since", "told"), [([], "Rain"), (["give Vex solars=+5"], "Rain"), (["note Sun"], "Sun")])
def test_the_recap_is_of_the_last_downtime_in_which_something_happened(gm, since, told):
    assert told in gm(*MISSION, *since).keys("x ⏎ ⏎").app.clipboard


@pytest.mark.parametrize(
    ("variable", "value", "warning"),
    [
        ("TMUX", "/socket,1,0", "tmux copies nothing"),
        ("TERM", "tmux-256color", "tmux copies nothing"),
        ("TERM_PROGRAM", "Apple_Terminal", "macOS Terminal copies nothing"),
    ],
)
def test_a_terminal_that_cannot_copy_is_told_so_and_shown_the_text(gm, monkeypatch, variable, value, warning):
    monkeypatch.setenv(variable, value)
    screen = gm("note Rain", "note Murder secret=yes", guest=True).keys("x")
    assert screen.shows(warning)
    assert "- Rain" in map(str.rstrip, screen.keys("⏎ ⏎").text.splitlines()) and not screen.shows("Murder")
    assert screen.keys("⎋ x copy ⏎ ⏎").shows(warning) and not screen.shows("Copied")


def test_a_second_backup_says_that_it_replaces_the_first(gm, home):
    assert gm().keys("x ba ⏎ x ba ⏎").shows("replaces the earlier export")
    assert [path.name for path in home.exports.iterdir()] == ["saga-gm.json"]


def test_a_backup_of_another_campaign_is_kept(gm, cli, home):
    cli("new", "other")
    home.exports.mkdir()
    cli("export", "other", "--gm", "-o", home.exports / "saga-gm.json")
    kept = (home.exports / "saga-gm.json").read_bytes()
    gm().keys("x ba ⏎")
    assert (home.exports / "saga-gm.json").read_bytes() == kept
    assert cli("import", "again", home.exports / "saga-gm-2.json").exit_code == 0
