"""What the display sets in large type, and what it lists."""

import json

import pytest

from factorum_saves.players import Feed
from factorum_saves.store import backups
from factorum_tui.drawing import big_font
from factorum_tui.drawing.spans import plain, width_of
from factorum_tui.players import board

SIZES = [(80, 24), (120, 36), (200, 55)]
ORDER = "declare background who=Dane name=Survey days=10"


@pytest.fixture
def dynasty(campaign):
    campaign.script(["campaign games=rogue-trader", "dynasty profit=40", "character Dane"])
    campaign.run("skill Dane Command total=40")
    return campaign


def screen(campaign, size, turn=0):
    return [plain(line) for line in board.draw(Feed(campaign).board(), *size, turn)]


def is_large(text, lines):
    def drawn(scale):
        letters = [plain(line) for line in big_font.banner([(text, "text")], scale)]
        return any(
            all(row in line for row, line in zip(letters, lines[at:], strict=False)) for at in range(len(lines) - 5)
        )

    return any(drawn(scale) for scale in (1, 2, 3, 4))


@pytest.mark.parametrize(
    ("lines", "word", "detail"),
    [
        ([f"{ORDER} profit=3", "roll 1 d100=10 outcome=1", "advance days=40", "resolve 1"], "SUCCESS", "+3 PF"),
        (["misfortune Audit start=2 limit=6"], "MISFORTUNE", "−2 PF"),
        (["misfortune Audit start=1 limit=6 every=10", "advance days=30"], "WORSE", "−3 PF"),
        (["misfortune Audit start=1 limit=2 every=10", "advance days=30"], "PERMANENT", "PERMANENT"),
        (["venture Grace size=lesser profit=2", "award Grace points=+900", "conclude Grace"], "CONCLUDED", "+2 PF"),
    ],
)
def test_the_large_type_carries_the_news(dynasty, lines, word, detail):
    dynasty.script(lines)
    for size in SIZES:
        assert is_large(word, screen(dynasty, size)) and is_large(detail, screen(dynasty, size)), size
        assert not is_large("FAILURE", screen(dynasty, size))


def test_a_report_outranks_the_clock_steps_that_follow_it(dynasty):
    rescue = [f"{ORDER} misfortune=Audit", "roll 1 d100=10 outcome=100 time=60 severity=10 d5=1"]
    dynasty.script(["misfortune Audit start=1 limit=3 every=20", *rescue, "advance days=200", "resolve 1"])
    view = Feed(dynasty).board()
    assert [each.lines[0].news.word for each in view.bulletins[-2:]] == ["failure", "permanent"]
    lines = screen(dynasty, (80, 24))
    assert is_large("FAILURE", lines) and "Also: Audit permanent " in "\n".join(lines)
    dynasty.run("misfortune Feud start=1 limit=3")
    assert is_large("MISFORTUNE", screen(dynasty, (80, 24)))


def test_a_clock_that_runs_out_outranks_a_later_step_of_another(dynasty):
    dynasty.script(["misfortune Audit start=1 limit=2 every=5", "misfortune Feud start=1 limit=9 every=20"])
    dynasty.run("advance days=20")
    assert Feed(dynasty).board().headline.lead.text.startswith("Audit has run its course")


def test_secret_commands_and_clocks_change_nothing_on_the_board(dynasty, home):
    twin = home.create("twin", dynasty.read().history)
    twin.script(["misfortune Cult start=1 limit=3 every=7 hidden=yes", "note Treason secret=yes"])
    for each in (dynasty, twin):
        each.script([f"misfortune Audit{at} start=1 limit=60 every=1" for at in range(3)] + ["advance days=30"])
    twin.run("note Again secret=yes")
    assert Feed(twin).board() == Feed(dynasty).board()


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_date_and_profit_factor_are_large_where_there_is_room(dynasty, size):
    dynasty.run("campaign date=3.104.815.M41")
    assert is_large("3.104.815.M41", screen(dynasty, size)) and is_large("40", screen(dynasty, size))


@pytest.mark.parametrize("size", SIZES)
def test_a_crowded_display_comes_round_to_everything(dynasty, size):
    crew = [f"Explorer{number}" for number in range(6)]
    dynasty.script([f"character {name}" for name in crew] + [ORDER.replace("Survey", f"Job{n}") for n in range(9)])
    dynasty.script(["asset Orsolo kind=ship", f"{ORDER} with=Orsolo", "debt Fees", "misfortune Audit start=1 limit=6"])
    dynasty.script(["venture Grace size=lesser", "award Grace points=+450"])
    seen = "\n".join(line for turn in range(6) for line in screen(dynasty, size, turn))
    for words in [*crew, "Job0", "Job8", "Orsolo (away on", "Fees", "Audit", "Grace", "■■■···", "450/900"]:
        assert words in seen


def test_a_huge_figure_never_spills_over(dynasty):
    dynasty.script(["campaign date=3.104.815.M41", "dynasty profit=999", "give dynasty profit=-900"])
    view = Feed(dynasty).board()
    for width in range(80, 220, 7):
        for height in (15, 24, 32, 48):
            assert [width_of(line) for line in board.draw(view, width, height)] == [width] * height


@pytest.mark.parametrize(("amounts", "news"), [([2], ("gain", "+2 PF")), ([1, -4], ("loss", "−3 PF")), ([1, -1], None)])
def test_profit_factor_from_a_homebrew_endeavour_is_news(dynasty, amounts, news):
    recipe = {"key": "run", "title": "Run", "success": [{"effect": "profit", "amount": each} for each in amounts]}
    dynasty.script([f"homebrew '{json.dumps(recipe)}'", "declare run who=Dane", "advance", "resolve"])
    told = Feed(dynasty).board().headline.lead.news
    assert (told and (told.word, told.detail)) == news


def test_a_groups_dice_are_captioned_with_what_they_were_rolled_for(campaign):
    party = ["character Vex", "character Mira", "skill Vex Rapport total=40", "skill Mira Rapport total=40"]
    faction = "'Navy: Vex and friends'"
    campaign.script([*party, f"faction {faction}", f"declare whispers faction={faction}", "roll 1 d100=10,20"])
    assert "Whispers in Navy: Vex and friends" in [line.strip(" │┃") for line in screen(campaign, (120, 36))]


def fresh(campaign, lines):
    """What a display that was following the campaign takes for fresh news after these lines."""
    seen = Feed(campaign).board().serial
    campaign.script(lines)
    return [bulletin for bulletin in Feed(campaign).board().bulletins if bulletin.serial > seen]


def announced(campaign, lines):
    return [line.text for bulletin in fresh(campaign, lines) for line in bulletin.lines]


def test_a_year_of_six_misfortunes_is_one_screen(dynasty):
    dynasty.script([f"misfortune Woe{at} start=1 limit={4 if at < 2 else 99} every=10" for at in range(6)])
    (bulletin,) = fresh(dynasty, ["advance days=365"])
    assert [(line.news.word, line.news.detail) for line in bulletin.lines] == [
        *[("permanent", "")] * 2,
        *[("worse", "−36 PF")] * 4,
    ]
    assert bulletin.seconds == 15 and bulletin.lines[-1].text == "Woe5 worsens to −37."


def test_a_headline_gives_way_when_time_passes_and_a_voyage_is_then_under_way(dynasty):
    dynasty.script(["asset Orsolo kind=ship", "skill Dane Navigation total=40"])
    dynasty.script(["declare voyage who=Dane with=Orsolo to=Zayth days=10", "roll 1 d100=35"])
    assert is_large("35", screen(dynasty, (120, 36)))
    dynasty.run("advance days=40")
    assert is_large("UNDER WAY", screen(dynasty, (120, 36)))
    assert Feed(dynasty).board().latest == "Time passes: 40 days."


def test_a_long_note_turns_its_page_between_sentences(dynasty):
    sentence = "The astropath wakes screaming of a black ship beyond the Maw, and will not be quieted."
    parts = announced(dynasty, [f"note '{' '.join([sentence] * 8)}'"])
    assert parts == [" ".join([sentence] * 4)] * 2
    assert announced(dynasty, [f"note {'A' * 900}"]) == ["A" * 450] * 2


def test_fifteen_outcomes_are_all_shown_on_three_screens(campaign):
    names = [f"Agent{letter}" for letter in "ABCDEFGHIJKLMNO"]
    campaign.script(
        [f"character {name}" for name in names] + [f"declare freeform who={name} name=Rest" for name in names]
    )
    campaign.run("advance")
    bulletins = fresh(campaign, ["resolve"])
    assert [len(bulletin.lines) for bulletin in bulletins] == [5, 5, 5]
    assert [line.text.split()[0] for bulletin in bulletins for line in bulletin.lines] == names


def test_a_report_is_given_time_and_its_verdict_comes_last(dynasty):
    words = " ".join(f"Word{at}" for at in range(100))
    dynasty.script([f"{ORDER} profit=3", "roll 1 d100=10 outcome=1", "advance days=40"])
    *account, verdict = fresh(dynasty, [f"resolve 1 words='{words}'"])
    text = " ".join(bulletin.lines[0].text for bulletin in account)
    assert words in text and "Success" not in text and not any(bulletin.lines[0].news for bulletin in account)
    assert sum(bulletin.seconds for bulletin in account) > len(text.split()) / 3  # 180 words a minute
    assert (verdict.lines[0].news.word, verdict.lines[0].text) == ("success", "Survey")


def test_a_public_note_is_announced_whole_and_a_secret_one_not_at_all(dynasty):
    note = " ".join(f"n{at:03}" for at in range(400))
    parts = announced(dynasty, [f"note '{note}'", "note Treason secret=yes"])
    assert " ".join(parts) == note and max(map(len, parts)) <= 500
    dynasty.run("note 'The Magos has come aboard'")
    assert "The Magos has come aboard" in "".join(screen(dynasty, (80, 24))[:8])


def test_only_a_fresh_command_or_a_corrected_result_is_news(dynasty):
    gifts = [f"give dynasty profit=+1 why=G{number}" for number in range(5)]
    assert len(announced(dynasty, gifts)) == 5
    for lines in (["undo"] * 3, ["redo"] * 3, ["campaign date=815.M41 correct=yes"], ["amend 2 profit=30"]):
        assert announced(dynasty, lines) == [], lines
    assert announced(dynasty, ["amend 6 profit=+2"]) == ["Profit Factor rises by 2 to 33: G1."]
    assert Feed(dynasty).board().headline.lead.text == "Profit Factor rises by 2 to 33: G1."
    assert announced(dynasty, ["undo"]) == announced(dynasty, ["redo"]) == []
    assert announced(dynasty, [gifts[0]]) == announced(dynasty, ["undo", gifts[0]]) != []


def test_a_restore_announces_nothing(dynasty, cli):
    dynasty.script(["mission start", "give dynasty profit=+1"])
    seen = Feed(dynasty).board().serial
    for _ in ("back", "and forth"):
        assert cli("restore", "saga", max(backup.number for backup in backups.listed(dynasty.folder))).exit_code == 0
        assert Feed(dynasty).board().serial == seen
    assert [bulletin.serial for bulletin in Feed(dynasty).board().bulletins] == [seen]


def test_a_removed_misfortune_does_not_stay_as_the_headline(dynasty):
    dynasty.script(["give dynasty profit=+1", "misfortune Audit start=2 limit=6", "remove misfortune Audit"])
    view = Feed(dynasty).board()
    assert view.headline.lead.news.word == "gain" and [bulletin.lines for bulletin in view.bulletins] == [
        (view.headline.lead,)
    ]


def test_a_headline_has_todays_names(dynasty):
    dynasty.script([ORDER, "roll 1 d100=10", "rename character Dane to=Dana", "adjust 1 name=Charting"])
    lead = Feed(dynasty).board().headline.lead
    assert lead.text.startswith("Charting: Dana tests Command, 10 against") and lead.tests[0].who == "Dana"


def test_amending_and_undoing_secret_commands_changes_nothing_on_the_board(dynasty, home):
    dynasty.run("give dynasty profit=+1")
    twin = home.create("twin", dynasty.read().history)
    twin.script(["note Treason secret=yes", "undo", "misfortune Cult start=1 limit=9 every=7 hidden=yes"])
    for campaign in (dynasty, twin):
        campaign.script(["advance days=30", "give dynasty profit=+2", "amend 5 profit=+3"])
    twin.run("amend 7 every=5")
    assert Feed(twin).board() == Feed(dynasty).board()


def test_a_searchs_die_is_a_roll(campaign):
    campaign.script(["character Vex solars=900", "world Voll kind=hive"])
    (bulletin,) = fresh(campaign, ["buy Vex Auspex price=100 availability=rare d100=88"])
    assert bulletin.sort == "roll" and is_large("FAILURE", lines := screen(campaign, (120, 36)))
    assert is_large("88 v 35", lines)
