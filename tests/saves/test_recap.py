"""What a recap tells, and where each one starts."""

import re
from pathlib import Path

import pytest

from factorum_core.model.wording import Clause
from factorum_saves.exports import discord
from factorum_saves.players import Feed, recent
from factorum_saves.recaps import Recaps
from factorum_saves.store import backups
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


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader", "five-agents", "five-explorers"])
def test_an_evening_fits_one_message_and_has_no_dice(campaign, game):
    recaps = play(campaign, game)
    assert len(recaps[-1]) > 1000
    for text in recaps:
        assert len(text) <= 2000
        assert not re.search(r"\d against|\(\d\d\)| tests |sets out|Time passes|joins the party|chance", text)


def test_each_character_has_one_paragraph_with_their_own_doings(campaign):
    first, second = play(campaign, "maledictum")
    leads = ["Vex", "Mira", "Brother Orl", "Sabine", "Kestrel", "The party"]
    debrief, downtime = first.split("### How things stand")[0].split("### Downtime 2")
    assert re.findall(r"^\*\*(.+?)\*\* ", downtime, re.MULTILINE) == leads and "**Vex** gains Forged seal." in debrief
    (vex,) = (line for line in downtime.splitlines() if line.startswith("**Vex"))
    for clause in ("earns 300 solars", "buys Laspistol", "sells Knife", "advances Stealth"):
        assert clause in vex
    assert "### The Voll Inquiry" in first and "100 XP" in first and "Voll Inquiry" not in second
    assert first.count("Auspex") == second.count("Auspex") == 1
    assert "gains Lasgun" not in first  # entering a new sheet is bookkeeping


def test_a_dynasty_gets_reports_and_standings(campaign):
    first, second = play(campaign, "rogue-trader")
    assert first.count("reports on") == 2 and first.count("worsens") == first.count("Salvage the hulk") == 1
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
    assert order == ["Downtime 1", "N1", "The mission", "N2", "Downtime 2", "N3"]


def test_a_group_at_work_is_the_party(campaign):
    campaign.script([*VEX, "declare combat"])
    assert "**Under way:** Combat Training (The party)" in told(campaign)


def test_a_renamed_character_keeps_one_paragraph(campaign):
    campaign.script([*VEX, "injury Vex Burn", "rename character Vex to=Vexia", "injury Vexia Cut"])
    assert "**Vexia** suffers Burn and Cut." in told(campaign)


def test_a_correction_to_an_endeavour_that_is_over_names_its_faction_as_it_is_now_called(campaign, cli):
    campaign.script([*VEX, "faction Guild", "declare garner who=Vex faction=Guild", "roll 1 skill=Stealth d100=23"])
    cli("export", "saga", "--format", "discord")
    campaign.script(["advance", "resolve", "rename faction Guild to=League", "amend 5 d100=88"])
    assert "Garner League" in cli("export", "saga", "--format", "discord").output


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
    reading, recaps = Feed(campaign).reading(), Recaps(campaign.read())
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


INCOME = ["declare income who=Vex skill=Stealth", "roll 1 d100=90", "advance", "resolve"]
DANE = ["dynasty profit=40", "character Dane", "skill Dane Command total=40"]


def test_an_amendment_is_one_line_and_nothing_is_retold(campaign):
    campaign.script([*VEX, *INCOME, "note N1"])
    assert "earns" not in post(campaign)
    campaign.script(["amend 4 d100=12", "note N2"])
    text = post(campaign)
    assert [line for line in text.splitlines() if "Stealth" in line] == [
        "**Correction to downtime 1:** Vex earns 300 solars by Stealth."
    ]
    assert notes(text) == ["N2"] and told(campaign, "again") == text
    campaign.run("note N3")
    assert "Stealth" not in post(campaign)


def test_undoing_an_amendment_that_was_told_is_a_correction_too(campaign):
    campaign.script([*VEX, *INCOME, "amend 4 d100=12"])
    assert "Correction" not in post(campaign)
    campaign.run("undo")
    assert "**Correction to downtime 1:** Vex finds no paying work." in post(campaign)


def test_amended_bookkeeping_is_told_only_by_what_it_changes(campaign):
    campaign.script([*VEX, *INCOME, "injury Vex Burn"])
    post(campaign)
    campaign.run("amend 1 name=Vexia")
    assert not Recaps(campaign.read()).has_news
    campaign.run("amend 2 total=95")
    assert "**Correction to downtime 1:** Vexia earns bed and board" in told(campaign) and "Burn" not in told(campaign)


def test_a_recap_has_todays_names_and_the_log_keeps_the_old(campaign):
    campaign.script(
        [*VEX, "character Mira", "mission start", "mission end", "buy Vex Lasgnu price=10", "hand Vex Mira item=Lasgnu"]
    )
    campaign.script(["influence Vex Navvy value=1", *DANE])
    campaign.script(["misfortune Pirats start=1 limit=6", "asset Shpi kind=ship", "venture Trdae"])
    order = "declare background who=Dane name=Survey days=10 with=Shpi"
    campaign.script([order, "roll 1 d100=10 outcome=1", "advance days=20", "resolve 1"])
    log = [entry.text for entry in campaign.read().log()]
    renames = [
        *("character Vex to=Vax", "character Mira to=Myra", "item Lasgnu who=Myra to=Lasgun", "faction Navvy to=Navy"),
        *("misfortune Pirats to=Pirates", "asset Shpi to=Ship", "venture Trdae to=Trade", "character Dane to=Dana"),
    ]
    campaign.script([*(f"rename {words}" for words in renames), "sell Myra Lasgun price=10"])
    text = told(campaign)
    assert "**Vax** buys Lasgun, hands Lasgun to Myra, and now stands at +1 Influence with the Navy." in text
    assert "Dana entrusted to hired hands aboard Ship" in text and not re.search(
        "Vex|Mira|Lasgnu|Navvy|Pirats|Shpi|Trdae|Dane", text
    )
    assert [entry.text for entry in campaign.read().log()][: len(log)] == log


def test_a_dropped_games_play_is_still_told_under_todays_names(campaign):
    campaign.script([*VEX, "buy Vex Auspex price=10", "campaign games=rogue-trader", "rename character Vex to=Vax"])
    assert "**Vax** buys Auspex." in told(campaign)


@pytest.mark.parametrize("what", [Clause("from-a-later-release", {"x": 1}), Clause("buys", {"renamed": 1})])
def test_facts_that_cannot_be_worded_are_told_as_they_were_written(campaign, what):
    campaign.script([*VEX, "buy Vex Auspex price=10"])
    snapshot = campaign.read()
    snapshot.history.done[-1].entries[0].what = what
    assert Recaps(snapshot).view().parts[0].paragraphs == [("Vex:", "Vex buys Auspex for 10 solars.")]
    assert recent(snapshot).board().headline.lead.text == "Vex buys Auspex for 10 solars."


def backup_number(campaign):
    """Take a backup of the campaign as it stands."""
    return str(backups.take(campaign.folder, campaign.folder / "campaign.json", [], backups.Occasion.RESTORE))


def test_play_is_told_whichever_branch_a_restore_brings_back(campaign, cli):
    campaign.run("note N1")
    fork = backup_number(campaign)
    campaign.script(["note N2", "note N3"])
    untold = backup_number(campaign)
    assert cli("restore", "saga", fork).exit_code == 0
    campaign.script(["note N4", "note N5", "note N6"])
    assert notes(post(campaign)) == ["N1", "N4", "N5", "N6"]
    assert cli("restore", "saga", untold).exit_code == 0
    assert notes(post(campaign)) == ["N2", "N3"]


def test_play_after_an_older_save_is_put_back_is_told(campaign):
    campaign.run("note N1")
    older = (campaign.folder / "campaign.json").read_bytes()
    campaign.run("note N2")
    post(campaign)
    (campaign.folder / "campaign.json").write_bytes(older)
    campaign.run("note N3")
    assert notes(post(campaign)) == ["N3"]


def test_every_change_of_profit_factor_is_told_in_order(campaign):
    recipe = """homebrew '{"key": "run", "title": "Run", "success": [{"effect": "profit", "amount": 2}]}'"""
    rescue = ["declare background who=Dane name=Hunt days=10 misfortune=Pirates", "roll 1 d100=10 outcome=1 d5=2"]
    campaign.script(
        [*DANE, recipe, "misfortune Pirates start=2 limit=9 every=10", "misfortune Feud start=1 limit=9 every=15"]
    )
    campaign.script(["advance days=30", *rescue, "remove misfortune Feud", "advance days=30", "resolve 1"])
    campaign.script(["declare run who=Dane", "advance days=1", "resolve", "dynasty profit=50"])
    text, profit = told(campaign), 40
    moves = re.findall(r"(rises|falls) by (\d+) to (\d+)", text)
    for way, by, to in moves:
        profit += int(by) if way == "rises" else -int(by)
        assert profit == int(to)
    assert [int(to) for *_, to in moves] == [38, 37, 32, 35, 37, 39]
    assert "Pirates worsens to −5 and Feud worsens to −3; Profit Factor falls by 5 to 32." in text
    assert "stand at Profit Factor 50" in text and "Profit Factor 40" not in text and "up 10 from 40" in text


def test_a_first_change_of_profit_factor_counts_from_nothing(campaign):
    campaign.run("give dynasty profit=+3")
    assert "stands at 3, up 3 from 0" in told(campaign)


def test_a_debrief_is_told_with_its_mission(campaign):
    campaign.script([*VEX, "mission start"])
    campaign.batch(["mission end xp=50", "injury Vex Burn", "give Vex corruption=+1"])
    campaign.script(["advance days=1", "injury Vex Cut"])
    mission, downtime, _ = Recaps(campaign.read()).view().parts
    assert mission.paragraphs[1:] == [("Vex", "suffers Burn and gains 1 Corruption.")]
    assert (downtime.title, downtime.paragraphs) == ("Downtime 2", [("Vex", "suffers Cut.")])
    assert "Burn" in told(campaign, 1) and "Burn" not in told(campaign, 2)


@pytest.mark.parametrize("when", [[], ["mission start"], ["mission start", "mission end xp=50"]])
def test_an_estate_is_told_after_the_death(campaign, when):
    campaign.script(["character Mira", *VEX, *when, "character Vex status=dead", "hand Vex Mira all=yes"])
    assert told(campaign).index("is dead") < told(campaign).index("The estate of Vex passes to Mira")


@pytest.mark.parametrize(("game", "opening"), [("five-agents", "The Voll Inquiry"), ("five-explorers", "Port Wander")])
def test_the_recap_opens_with_the_story_under_its_missions_name(campaign, game, opening):
    _, heading, story, *_ = play(campaign, game)[-1].splitlines()
    assert heading.startswith(f"### {opening} · ") and story.startswith("> ")


def test_the_story_leads_even_after_untold_downtime_and_all_else_keeps_its_order(campaign):
    campaign.script(["note N1", "mission start", "note N2", "mission end name=Voll story='They fled.'", "note N3"])
    order = re.findall(r"^(?:### |- |> )(.+?)(?: · Day.*)?$", told(campaign), re.MULTILINE)
    assert order == ["Voll", "They fled.", "Downtime 1", "N1", "The mission", "N2", "Downtime 2", "N3"]


def test_a_mission_with_nothing_to_tell_is_still_said_to_be_over(campaign):
    campaign.script(["mission start", "mission end"])
    assert "- The mission is over." in told(campaign)


def test_effects_are_told_bookkeeping_is_summed_and_the_standings_follow(campaign):
    story, standings = play(campaign, "five-agents")[-1].split("### How things stand")
    assert "\n- A clerk's error: Vex pays 50 solars.\n" in story
    assert "- A tithe fleet in orbit: Income at 150% for the whole party." in story
    assert "buys Laspistol and Frag grenade ×3" in story
    assert not re.search("Quiet days|Auto-quill|Advantage", story)
    assert "**Vex:** 725 solars, 100 XP; Advantage on one Stealth test; +1 Influence with Ecclesiarchy." in standings


def test_a_skill_advanced_twice_is_told_once(campaign):
    campaign.script([*VEX, "character Vex xp=900", "learn Vex skill=Stealth", "learn Vex skill=Stealth"])
    assert "**Vex** advances Stealth to 55." in told(campaign)


def test_an_event_of_the_gms_own_is_told_by_its_words(campaign):
    table = '{"title": "Ours", "events": [{"low": 1, "high": 100, "name": "Audit", "words": "Lose a contact."}]}'
    campaign.script([*VEX, f"events '{table}'", "event Vex d100=5"])
    assert "- “Audit” befalls Vex. Lose a contact.\n" in told(campaign)


def test_a_dynastys_figures_add_up_and_it_ends_with_the_ship_and_what_is_under_way(campaign):
    text, profit = play(campaign, "five-explorers")[-1], 40
    for way, by, to in re.findall(r"(rises|falls) by (\d+) to (\d+)", text):
        profit += int(by) if way == "rises" else -int(by)
        assert profit == int(to)
    assert f"stands at {profit}, down 3 from 40." in text and "**Orsolo:** At Zayth" in text
    assert "**Rivals:** Claim on Zayth (House Chorda) at 4 steps." in text
    assert not re.search("stays at|Void suit|spy|Inquisition|tithe", text)


def test_a_refund_cancels_what_it_takes_back_unless_that_was_told(campaign):
    advance, talent = "learn Vex skill=Stealth", "learn Vex talent=Lucky"
    campaign.script([*VEX, "character Vex xp=900", advance, advance, talent])
    campaign.script([f"{advance} refund=yes", f"{talent} refund=yes"])
    assert "**Vex** advances Stealth to 50.\n" in post(campaign)
    campaign.run(f"{advance} refund=yes")
    assert "**Vex** gives up an advance in Stealth.\n" in told(campaign)


def test_an_imported_partys_first_loot_is_told(campaign, cli, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Solars,Items\nVex,100,Knife\nMira,100,Lamp\n")
    assert cli("import", "saga", tmp_path / "party.csv").exit_code == 0
    campaign.script(["item Mira Rope", "mission start", "mission end", "item Mira Seal"])
    assert "**Mira** gains Seal.\n" in told(campaign) and "Rope" not in told(campaign)


def test_with_no_profit_factor_to_add_up_the_mission_is_told_in_one_piece(campaign):
    campaign.script(["campaign games=maledictum", "note N1", "mission start", "note N2"])
    campaign.script(["mission end name=Voll story='They fled.'", "note N3"])
    order = re.findall(r"^(?:### |- |> )(.+?)(?: · Day.*)?$", told(campaign), re.MULTILINE)
    assert order == ["Voll", "They fled.", "N2", "Earlier: Downtime 1", "N1", "Downtime 2", "N3"]


def test_an_upkeep_is_told_after_the_loss_that_called_for_it(campaign):
    campaign.script(["campaign games=rogue-trader", "dynasty profit=40", "asset Armsmen", "character Dane"])
    post(campaign)
    campaign.script(["misfortune Audit limit=6 start=2", "upkeep Armsmen d100=99", "upkeep Armsmen choice=downgrade"])
    text = told(campaign)
    assert text.index("Audit") < text.index("Armsmen")


def test_a_corrected_price_is_told_apart_from_the_story(campaign):
    number = campaign.script([*VEX, "buy Vex Lamp price=100 availability=common"])[-1].entries[-1].number
    post(campaign)
    campaign.script([f"amend {number} price=150", "mission start", "mission end story=Fled"])
    text = told(campaign)
    assert text.index("Fled") < text.index("**Correction to downtime 1:** Vex buys Lamp for 150 solars.")


def test_a_rivals_plan_that_was_completed_unseen_is_told_as_complete(campaign):
    campaign.script(["misfortune Claim rival=Guild start=1 limit=2 every=5 hidden=yes", "advance days=9"])
    campaign.run("misfortune Claim hidden=no")
    assert "The plan “Claim” of the Guild is complete" in told(campaign)


def test_a_correction_to_profit_factor_is_told_before_the_changes_that_follow_it(campaign):
    campaign.run("dynasty profit=40")
    number = campaign.run("give dynasty profit=+2 why=Salvage").entries[0].number
    post(campaign)
    campaign.script([f"amend {number} profit=+5", "give dynasty profit=+1 why=Toll"])
    assert re.findall(r"rises by \d to (\d+)", told(campaign)) == ["45", "46"]
