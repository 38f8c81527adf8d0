"""`x` on the dashboard."""

import pytest

from factorum_saves.recaps import Recaps

MISSION = ["note Rain", "mission start", "mission end"]


def test_only_downtimes_that_exist_are_offered(gm):
    screen = gm("campaign downtime=4", "note Rain").keys("x [⇥ an earlier] ⏎ [of]")
    assert [number for number in range(1, 6) if screen.shows(f"Downtime {number}")] == [1, 4]


def test_each_copy_starts_where_the_last_ended(gm):
    screen = gm(*MISSION).keys("x ✓")
    assert "Rain" in (first := screen.app.clipboard)
    assert screen.keys("⎋ x ✓").shows("Nothing is new") and screen.app.clipboard == first
    second = screen.keys("⎋ : «note Sun» ⏎ x ✓").app.clipboard
    assert "Sun" in second and "Rain" not in second
    assert screen.keys("⎋ : «note Hail» ⏎ x [⇥ an earlier] ⏎ [of: The last recap again]").app.clipboard.count("Sun")
    assert "Hail" not in screen.app.clipboard and "Hail" in screen.keys("⎋ x ✓").app.clipboard


def test_an_earlier_recap_that_is_long_is_copied_piece_by_piece(gm):
    screen = gm(*(f"note '{word * 300}'" for word in ("alpha ", "gamma ")), *MISSION)
    assert "alpha" in screen.keys("x [⇥ an earlier] ⏎ [of: Downtime 1] [copy] ⏎ [copy]").app.clipboard
    assert "gamma" in screen.keys("✓").app.clipboard


def test_a_long_recap_counts_as_told_only_with_its_last_piece(gm, home):
    screen = gm(*(f"note '{word * 300}'" for word in ("alpha ", "gamma "))).keys("x [copy] ⏎ [copy]")
    assert not Recaps(home.open("saga").read()).has_last
    assert "gamma" in screen.keys("✓").app.clipboard
    assert Recaps(home.open("saga").read()).has_last


@pytest.mark.parametrize(
    ("variable", "value", "warning"),
    [
        ("TMUX", "/socket,1,0", "tmux may block copying"),
        ("TERM", "tmux-256color", "tmux may block copying"),
        ("TERM_PROGRAM", "Apple_Terminal", "macOS Terminal copies nothing"),
    ],
)
def test_a_terminal_that_cannot_copy_is_told_so_and_shown_the_text(gm, monkeypatch, variable, value, warning):
    monkeypatch.setenv(variable, value)
    screen = gm("note Rain", "note Murder secret=yes", guest=True).keys("x ✓")
    assert "- Rain" in map(str.rstrip, screen.text.splitlines()) and not screen.shows("Murder")
    assert screen.shows(warning) and not screen.shows("is copied")


def test_a_second_backup_says_that_it_replaces_the_first(gm, home):
    assert gm().keys("x [what: backup] ✓ x [what: backup] ✓").shows("replaces the earlier export")
    assert [path.name for path in home.exports.iterdir()] == ["saga-gm.json"]


def test_a_backup_of_another_campaign_is_kept(gm, cli, home):
    cli("new", "other")
    home.exports.mkdir()
    cli("export", "other", "--gm", "-o", home.exports / "saga-gm.json")
    kept = (home.exports / "saga-gm.json").read_bytes()
    gm().keys("x [what: backup] ✓")
    assert (home.exports / "saga-gm.json").read_bytes() == kept
    assert cli("import", "again", home.exports / "saga-gm-2.json").exit_code == 0
