"""What a recap tells, and where each one starts."""

import re
from pathlib import Path

import pytest

from factorum_saves.exports import discord
from factorum_saves.recaps import Recaps
from factorum_saves.shared_feed import SharedFeed
from factorum_saves.store.home import new_history

EVENINGS = Path(__file__).parent / "evenings"
VEX = ["character Vex solars=500", "skill Vex Stealth total=45 advances=1"]


def told(campaign, scope="new"):
    return "\n\n".join(discord.pieces(Recaps(campaign.read()).view(scope)))


def post(campaign):
    text = told(campaign)
    Recaps(campaign.read()).mark_told()
    return text


def notes(text):
    return re.findall(r"^- (N\d)$", text, re.MULTILINE)


def play(campaign, game):
    recaps = []
    for evening in (EVENINGS / f"{game}.txt").read_text().split("# recap\n")[:-1]:
        campaign.script(evening.splitlines())
        recaps.append(post(campaign))
    return recaps


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_an_evening_fits_one_message_and_has_no_dice(campaign, game):
    for text in play(campaign, game):
        assert 600 < len(text) <= 2000
        assert not re.search(r"\d against|\(\d\d\)| tests |sets out|Time passes|enters the rolls|chance", text)


def test_each_character_has_one_paragraph_with_their_own_doings(campaign):
    first, second = play(campaign, "maledictum")
    leads = ["Vex", "Mira", "Brother Orl", "Sabine", "Kestrel", "The party", "Under way:"]
    assert re.findall(r"^\*\*(.+?)\*\* ", first, re.MULTILINE) == leads
    (vex,) = (line for line in first.splitlines() if line.startswith("**Vex"))
    for clause in ("gains Forged seal", "earns 300 solars", "buys Laspistol", "sells Knife", "advances Stealth"):
        assert clause in vex
    assert "“The Voll Inquiry” is over" in first and "100 XP" in first and "Voll Inquiry" not in second
    assert first.count("Auspex") == second.count("Auspex") == 1
    assert "gains Lasgun" not in first  # entering a new sheet is bookkeeping


def test_a_dynasty_gets_reports_and_standings(campaign):
    first, second = play(campaign, "rogue-trader")
    assert first.count("reports on") == 2 and first.count("Pirates") == first.count("Salvage the hulk") == 1
    assert first.splitlines()[-3:] == [
        "**Profit Factor** stands at 37, down 3 from 40.",
        "**Endeavours:** The Cold Trade (525 of 900 points).",
        "**Orders out:** Salvage the hulk (Dane, expected Day 480).",
    ]
    assert "stands at 43, up 6 from 37" in second
    campaign.run("misfortune Feud limit=6 start=2")
    assert told(campaign).endswith("down 2 from 43.\n" + second.split("37.\n")[-1] + "\n**Misfortunes:** Feud −2.")


def test_a_mission_is_told_between_its_downtimes_as_in_the_chronicle(campaign):
    campaign.script(["note N1", "mission start", "note N2", "mission end days=3", "note N3"])
    order = re.findall(r"^(?:### |- )(.+?)(?: · Day.*)?$", told(campaign), re.MULTILINE)
    assert order == ["Downtime 1", "N1", "The mission", "The mission is over.", "N2", "Downtime 2", "N3"]


def test_a_group_at_work_is_the_party(campaign):
    campaign.script([*VEX, "declare combat"])
    assert "**Under way:** The party has set out" in told(campaign)


def test_a_renamed_character_keeps_one_paragraph(campaign):
    campaign.script([*VEX, "injury Vex Burn", "rename character Vex to=Vexia", "injury Vexia Cut"])
    assert "**Vexia** suffers Burn; suffers Cut." in told(campaign)


def test_what_is_called_off_at_once_is_not_told(campaign):
    campaign.script([*VEX, "declare scout who=Vex area=Sump", "cancel 1"])
    assert "Sump" not in told(campaign)


def test_the_command_goes_on_from_the_last_recap_and_can_repeat_it(campaign, cli):
    def recap(*options):
        return notes(cli("export", "saga", "--format", "discord", *options).stdout)

    campaign.run("note N1")
    assert recap("--gm") == recap("--all") == recap("--downtime", 1) == ["N1"]
    campaign.run("note N2")
    assert recap() == ["N1", "N2"]
    campaign.script(["note N3", "character Vex"])
    assert recap("--again") == ["N1", "N2"]
    assert recap() == ["N3"]
    campaign.run("skill Vex Stealth total=40")
    assert recap() == ["N3"]
    assert recap("--all") == recap("--downtime", 1) == ["N1", "N2", "N3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--format", "discord", "--again"], "no earlier recap"),
        (["--again"], "is for a recap"),
        (["--format", "discord", "--all", "--downtime", 1], "only one of"),
        (["--format", "discord", "-o", "absent/recap.txt"], "could not write"),
    ],
)
def test_a_refused_recap_does_not_count_as_told(campaign, cli, options, message):
    campaign.run("note N1")
    result = cli("export", "saga", *options)
    assert result.exit_code == 1 and message in result.stderr
    assert not Recaps(campaign.read()).has_last


def test_play_that_replaces_what_was_undone_is_told(campaign):
    campaign.script(["note N1", "note N2", "note N3"])
    post(campaign)
    campaign.script(["undo", "undo", "note N4", "note N5", "note N6"])
    assert notes(post(campaign)) == ["N4", "N5", "N6"]


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"fingerprints": "x", "start": 0}'])
def test_a_damaged_record_loses_no_play(campaign, damage):
    campaign.run("note N1")
    post(campaign)
    for path in campaign.folder.rglob("recap.json"):
        path.write_bytes(damage)
    campaign.run("note N2")
    assert notes(post(campaign)) == ["N1", "N2"]


def test_secret_steps_shift_no_recap(home):
    def recaps(name, secrets):
        campaign, texts = home.create(name, new_history("Saga")), []
        for lines in (["dynasty profit=40", "note N1"], [], ["advance days=30", "note N2"]):
            campaign.script([*secrets, *lines])
            texts.append(post(campaign))
        return texts, (campaign.folder / "recap.json").read_bytes()

    secrets = ["note Murder secret=yes", "misfortune Cult limit=9 every=7 hidden=yes", "reminder Tithe days=99"]
    assert recaps("plain", []) == recaps("plotted", secrets)


def test_a_seat_reads_the_recap_that_the_gm_posts(campaign):
    play(campaign, "maledictum")
    reading, recaps = SharedFeed(campaign).reading(), Recaps(campaign.read())
    assert reading.recap(0) == recaps.view() != recaps.view(2) == reading.recap(2)


def test_a_heading_gives_all_the_days_of_its_downtime_or_mission(campaign):
    downtime = ["advance days=5", "note N1", "advance days=2"]
    campaign.script([*VEX, *downtime, "mission start", "mission end days=10", *downtime])
    parts = Recaps(campaign.read()).view("all").parts
    assert [(each.title, each.period) for each in parts[:3]] == [
        ("Downtime 1", "Day 0 to Day 7"),
        ("The mission", "Day 7 to Day 17"),
        ("Downtime 2", "Day 17 to Day 24"),
    ]
