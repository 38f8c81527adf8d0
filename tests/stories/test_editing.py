"""The GM is always right."""

import pytest

from factorum_core.engine.rulebook import full_rulebook


def test_from_nothing_to_a_playable_campaign(dashboard, home):
    screen = dashboard(None)
    assert screen.shows("Start a new campaign")
    screen.keys("[name: Korvath] ✓ [name: Vex] [solars: 500] ✓ [name: Mira] ✓ [name] ⏎")
    assert home.names() == ["Korvath"]
    assert [(who["name"], who["solars"]) for who in screen["characters"]] == [("Vex", 500), ("Mira", 0)]
    assert screen.shows("Space declare for Vex")


def test_a_campaign_name_that_is_a_path_is_refused(dashboard, home):
    assert dashboard(None).keys("[name: ../up]").shows("cannot name a campaign")
    assert home.names() == []


def test_switching_campaigns(gm):
    screen = gm().keys("C [open: Look round] ✓")
    assert screen.shows("The Ashgrave Charter")
    assert screen.keys("C [open: saga] ✓").shows("Vex")


def test_renaming_the_open_campaign_plays_on_in_it(gm, home):
    screen = gm().keys("C [open: Rename or delete] [campaign: saga] [do what: Rename] [name: Epic]")
    assert home.names() == ["Epic"] and screen.shows("saga is now called Epic") and screen.shows("Vex")


def test_deleting_the_open_campaign_and_bringing_it_back(gm, home):
    screen = gm().keys("C [open: Rename or delete] [campaign: saga] [do what: Delete]")
    assert home.names() == [] and screen.shows("Start a new campaign")
    assert screen.keys("[open: Rename or delete] [campaign: saga] [open: saga]").shows("Vex")


@pytest.mark.parametrize(
    ("story", "path", "value"),
    [
        (
            "n [what: skill] [skill: Logic] [total: 41] [advances: 2] ✓",
            "characters/Vex/skills/Logic",
            {"name": "Logic", "total": 41, "advances": 2},
        ),
        ("n [what: item] [name: Auspex] ✓", "characters/Vex/items/#", 3),
        ("n [what: injury] [name: Burns] ✓", "characters/Vex/injuries", ["Limp", "Burns"]),
        (
            "n [what: contact] [name: Hale] [faction: Administratum] [influence: 2] ✓",
            "characters/Vex/contacts/Hale/faction",
            "Administratum",
        ),
        ("n [what: influence] [Influence: -2] ✓", "characters/Vex/influence/Administratum", -2),
        ("n [what: boon] [kind: scouted] [subject: Docks] ✓", "characters/Vex/boons/@1/subject", "Docks"),
        ("n [what: base] [name: The Den] [defences: 2] ✓", "base/defences", 2),
        ("n [what: patron's influence] [Influence: 3] ✓", "patron/influence/Administratum", 3),
        ("n [what: expert] [name: Ansa] [kind: medicae] [total: 55] ✓", "experts/Ansa/total", 55),
        (
            "n [what: project] [name: Bolter] [progress: 2] [needed: 6] [availability: rare] ✓",
            "projects/Bolter/progress",
            2,
        ),
        ("e [what: Status] [status: dead] ✓", "characters/Vex/status", "dead"),
        ("e [what: Tech-priest] ✓", "characters/Vex/tech_priest", True),
        ("e [solars: 12] ✓", "characters/Vex/solars", 12),
        ("e [what: Stealth] [total: 47] ✓", "characters/Vex/skills/Stealth/total", 47),
        ("e [what] unn ⏎ [change: flaws] [flaws: Bulky] ✓", "characters/Vex/items/@1/flaws", ["Bulky"]),
        ("e [what: Limp] [change: rename] [to] → «ing» ✓", "characters/Vex/injuries", ["Limping"]),
        ("e [what: Vex] [change: rename] [to] → « Harlan» ✓", "endeavours/1/who", ["Vex Harlan"]),
        ("e [what: Slots] [extra: +1] ✓", "characters/Vex/slots", 2),
        ("d [what: Limp] ✓", "characters/Vex/injuries", []),
        ("d [what: +1 Fate] ✓", "characters/Vex/boons", []),
        ("G e [what: A debt] [change: remove] ✓", "debts", []),
        ("G e [what: Kael] [change: slander attempts] [slander attempts: 2] ✓", "patron/slander_attempts", 2),
        ("G e [what: Kael] [change: rename] [name] → «len» ✓", "patron/name", "Kaellen"),
        ("$ [solars: -50] ✓", "characters/Vex/solars", 950),
        ("G $ [solars: 100] [why: Stipend] ✓", "characters/Mira/solars", 400),
        ("o [change: slots] [slots: 3] ✓ ⎋", "characters/Mira/slots", 3),
        ("o [change: date] [date: 3.512.815.M41] ✓", "date", "3.512.815.M41"),
        ("4 n [note: Rain] ✓", "log", "Rain"),
        (": ⏎ [command: faction] [name: Navy] ✓", "factions", ["Administratum", "Navy"]),
        (": ⏎ [command: rename] [what: faction] [to: Munitorum] ✓", "factions", ["Munitorum"]),
        (": ⏎ [command: remove] [what: injury] ✓", "characters/Vex/injuries", []),
    ],
)
def test_a_sheet_is_changed_from_its_pane_and_undone(gm, story, path, value):
    screen = gm(
        "item Vex Auspex",
        "item Vex Auspex another=yes flaws=unnamed",
        "injury Vex Limp",
        "boon Vex fate",
        "patron Kael",
        'debt "A debt"',
        "declare scout who=Vex area=Docks",
    )
    before = screen["log"]
    found = screen.keys(story)[path]
    assert (found[-1]["text"] if path == "log" else found) == value
    assert len(screen["log"]) > len(before)
    assert screen.keys("⎋ u")["log"] == before  # Esc declines whatever is offered next


@pytest.mark.parametrize("verb", sorted(set(full_rulebook().verbs) - {"undo", "redo", "amend", "homebrew"}))
def test_every_command_has_a_guided_prompt(gm, verb):
    lines = ("base Den", "boon party superiority", "dynasty profit=9", "misfortune Audit limit=9", "mission start")
    order = ("declare background who=Dane name=Trade days=9", "roll 1", "venture Grace", "asset Orsolo kind=ship")
    screen = gm(*lines, *order, *(["mission end"] if verb == "week" else [])).keys(f": ⏎ «{verb}» ⏎")
    assert screen.app.dash.layer and not screen.app.dash.layer.error
    assert screen.app.dash.layer.question.key != "verb"


def test_a_die_mistyped_five_steps_ago_is_corrected_from_the_log(gm):
    screen = gm("declare income who=Vex skill=Stealth").keys(
        "␣ [d100: 32] ✓ ␣ ✓ ␣ ✓ $ [solars: -10] ✓ m ✓ m [next: End it] ✓"
    )
    assert screen["characters/Vex/solars"] == 1090
    screen.keys("4 / #roll ⏎ e [d100] ⏎")
    assert screen.shows("D100 is needed")
    assert screen.keys("[d100: 23] [Enter]").shows("earns 200 solars") and screen["characters/Vex/solars"] == 1090
    screen.keys("✓")
    assert (screen["characters/Vex/solars"], screen["downtime"]) == (1190, 2)
    assert screen.keys("u")["characters/Vex/solars"] == 1090


def test_a_correction_is_refused_with_the_command_that_no_longer_fits(gm):
    screen = gm("declare income who=Vex skill=Stealth", "roll 1 d100=01", "advance", "resolve", "give Vex solars=-1400")
    screen.keys("4 / #roll ⏎ e [d100: 90]")
    assert screen.shows("(give) would no longer fit")
    assert screen["characters/Vex/solars"] == 0


def test_two_missions_back_to_back_keep_their_boons(gm):
    screen = gm("boon Vex advantage Stealth uses=2").keys("m ✓ s ✓ P")
    assert screen.shows("Advantage on one Stealth test (spent)")
    screen.keys("m [next: Go straight] ✓")
    assert (screen["phase"], screen["characters/Vex/boons/#"]) == ("mission", 1)
    assert screen.keys("m ✓").shows("Vex no longer has Advantage on one Stealth test")


def test_the_log_filters_by_character_kind_and_text_across_closed_files(gm):
    filler = [f"note 'Quiet day {day}'" for day in range(600)]
    screen = gm("give Mira solars=5 why=Wager", "give Vex solars=7 why=Wager", "rename character Mira to=Sol", *filler)
    assert screen.keys("4 / «@sol #money wager» ⏎").shows("1 found")
    assert screen.shows("Mira gains 5 solars")
    assert screen.keys("⎋ g").shows("Vex joins the party")


def test_importing_shows_what_was_read_first(gm, tmp_path):
    sheet = tmp_path / "our party.csv"
    sheet.write_text("Name;Solars;Rapport\nPell;1,450;45%\n", encoding="utf-8")
    screen = gm().keys("i").paste(str(sheet)).keys("[Enter]")
    assert screen.shows("Pell") and screen["characters/Pell"] == "missing"
    assert screen.keys("✓")["characters/Pell/solars"] == 1450
    assert screen.keys("u")["characters/Pell"] == "missing"


def test_a_backup_exported_from_the_dashboard_is_imported_from_the_first_screen(gm, dashboard, home):
    gm("note 'Keep me' secret=yes").keys("x [what: backup] ✓")
    (backup,) = (home.path / "exports").iterdir()
    screen = dashboard(None).keys("[open: Import a] [file]").paste(str(backup)).keys("[name: copy] ✓")
    assert home.names() == ["copy", "saga"] and screen["log"][-1]["text"] == "Keep me"


def test_an_export_is_for_players_unless_the_gm_says_otherwise(gm, home):
    gm("note Murder secret=yes", "note Rain").keys("x [what: chronicle] [as: Markdown] ✓")
    (chronicle,) = (home.path / "exports").iterdir()
    assert "Rain" in chronicle.read_text() and "Murder" not in chronicle.read_text()


def test_the_recap_is_copied_piece_by_piece(gm):
    screen = gm(*(f"note '{word * 300}'" for word in ("alpha ", "gamma "))).keys("x [copy] ⏎ [copy]")
    first = screen.app.clipboard
    assert "alpha" in first and len(first) <= 2000
    assert "gamma" in screen.keys("✓").app.clipboard


def test_a_guest_has_no_files_and_no_other_campaigns(gm):
    screen = gm(guest=True)
    assert screen.keys("i").shows("no files") and screen.keys("C").shows("no files")
    assert "backup" not in screen.keys("x").text


def test_new_never_overwrites_what_has_that_name(gm):
    screen = gm().keys("n [name: vex] 5 ⏎")
    assert screen["characters/Vex/solars"] == 1000
    assert screen.keys("⎋ n [what: skill] [skill: stealth]").shows("That skill is already entered")


def test_one_die_of_a_group_roll_is_corrected_alone(gm):
    screen = gm("declare whispers faction=Administratum", "roll 1 d100=12,88,04,50", "advance")
    screen.keys("4 / #roll ⏎ e [which test: Mira] [d100: 08] ✓")
    assert [test["roll"] for test in screen["endeavours/1/tests"]] == [12, 8, 4, 50]


def test_a_wrong_payout_is_corrected_at_its_roll(gm):
    screen = gm("declare income who=Vex skill=Stealth", "roll 1 d100=32", "advance", "resolve")
    assert screen.keys("4 e [d100: 23] ✓")["characters/Vex/solars"] == 1200


def test_a_correction_commits_the_new_dice_that_it_showed(gm):
    screen = gm("injury Vex Burns", "declare medicae who=Vex waive=yes", "roll 1 d100=10")
    screen.keys("4 e [d100: 90] [Enter]")
    (shown,) = screen.app.dash.layer.question.context
    assert ", then " in shown and shown in [entry["text"] for entry in screen.keys("✓")["log"]]


def test_the_log_s_cursor_stays_on_its_entry_as_another_gm_writes(gm, table):
    screen = gm("note First", "note Second").keys("4 k")
    table.run("note Third")
    assert screen.keys("e").shows("note First")


def test_a_roster_starts_a_campaign_from_the_first_screen(dashboard, tmp_path):
    for name in ("Pell", "Oda"):
        (tmp_path / f"our {name}.csv").write_text(f"Name,Solars\n{name},5\n", encoding="utf-8")
    screen = dashboard(None).keys("[open: Import a] [file]").paste(str(tmp_path / "our *.csv")).keys("[name: Hive] ✓")
    assert (screen["title"], [who["name"] for who in screen["characters"]]) == ("Hive", ["Oda", "Pell"])


def test_a_file_mended_after_its_preview_is_read_again(gm, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("Name,Solars\nPell,5\n", encoding="utf-8")
    screen = gm().keys("i").paste(str(sheet)).keys("[Enter]")
    sheet.write_text("Name,Solars\nPell,50\n", encoding="utf-8")
    assert screen.keys("⌫ [Enter]").shows("Solars: 50")
    sheet.write_text("Name,Solars\nPell,500\n", encoding="utf-8")
    assert screen.keys("⎋ z ✓")["characters/Pell/solars"] == 500


def test_a_prompt_asks_for_money_by_the_tables_own_word(gm):
    screen = gm("rule currency=askels")
    screen.keys("$ [askels: -50] ✓")
    assert screen["characters/Vex/solars"] == 950
