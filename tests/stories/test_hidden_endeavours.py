"""Preparing Endeavours in secret, with players looking over the GM's shoulder."""

from factorum_saves.store.home import Home, new_history

SHARED = ("campaign games=rogue-trader", "dynasty profit=40", "character Dane", "skill Dane Command total=40")
GRACE = ("venture Grace", "objective Grace Land themes=trade", "award Grace points=900")
PEARL = ("venture Pearl hidden=yes", "objective Pearl Land", "objective Pearl Dive")
BETRAY = "objective Grace Betray hidden=yes"
STORIES = [
    "2",
    "2 ⏎",
    "1 g ⏎",
    "P",
    "w",
    "2 e",
    "2 d ⏎",
    "1 g e",
    "1 g j b [name: Survey] [⇥ Endeavour]",
    ": «award Pear points=5» ⏎",
    ": «objective Grace B» ⇥",
    ": «rename objective Betra to=X» ⏎",
    ": «rename objective Land nth=5 to=X» ⏎",
    "2 e [change: Land] [change: rename] «ing» ⏎",
    "2 d ⏎ ⏎",
]


def test_the_veiled_dashboard_is_the_same_whatever_is_hidden(dashboard, tmp_path, monkeypatch):
    seen = []
    for at, lines in enumerate([GRACE, (*PEARL, GRACE[0], BETRAY, *GRACE[1:])]):
        monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / f"twin-{at}"))
        campaign = Home().create("saga", new_history("Saga"))
        campaign.script([*SHARED, *lines])
        screen = dashboard(campaign, (120, 36))
        seen.append({story: (screen.keys(story).text, screen.keys("⎋ ⎋ ⎋"))[0] for story in STORIES})
        assert screen["ventures/Grace/state"] == "concluded"
    for story in STORIES:
        assert seen[0][story] == seen[1][story], story


def test_an_endeavour_is_prepared_under_the_veil_and_then_shown(gm):
    screen = gm(*SHARED[:2]).keys("w [name: Pearl] [⇥ hidden: yes] ✓ [name: Dive] ✓ [name: Betray] [⇥ hidden: yes] ✓ ⏎")
    assert "Pearl" not in screen.text and "Dive" not in screen.text
    assert screen.keys("v").shows("hidden objective: Betray")
    screen.keys("2 V ⏎ w ✓ V 2 ⏎")
    assert screen.shows("Pearl") and screen.shows("Dive") and "Betray" not in screen.text


def test_a_hidden_name_is_not_quietly_edited(gm):
    screen = gm(*SHARED[:2], *PEARL).keys("w [name: Pearl] [size] ⏎")
    assert screen.shows("taken behind the veil")
