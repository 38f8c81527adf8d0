"""The real program on a pseudo-terminal."""

import re
import shlex
import signal
import stat
import subprocess
import sys

import pytest

from factorum_cli import crashes
from factorum_core.games.maledictum.data import Sheet
from factorum_saves.store import files

SCREENS = {"play": ["play", "saga"], "display": ["display", "saga"], "seat": ["seat", "saga", "--as", "Vex"]}
ENTER_SCREEN, LEAVE_SCREEN, HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25l", b"\x1b[?25h"


@pytest.fixture
def screen(terminal, program, party):
    return lambda name, **options: terminal(program, *SCREENS[name], **options).wait_for("Mira")


def notes(campaign):
    return [entry.text for entry in campaign.read().log() if entry.topic == "note"]


def restored(shown):
    last = shown.output.rfind
    return (
        shown.settings == shown.first_settings
        and last(LEAVE_SCREEN) >= last(ENTER_SCREEN)
        and last(SHOW_CURSOR) >= last(HIDE_CURSOR)
    )


def styles(output):
    return set(re.findall(r"\x1b\[([\d;]*)m", output.decode()))


@pytest.mark.parametrize("words", [*SCREENS.values(), ["demo"], []], ids=" ".join)
def test_without_a_terminal_a_screen_refuses_to_start(program, party, words):
    run = subprocess.run([program, *words], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1) and "needs a terminal" in run.stderr


def test_a_burst_acts_like_slow_typing(screen, party):
    gm = screen("play").send("ain\x1basc\rDocks\r:note half\x1b:note whole\rq")
    assert gm.exit_status() == 0 and restored(gm)
    assert [e.values for e in party.read().state.endeavours] == [{"area": "Docks"}] and notes(party) == ["whole"]


def test_a_paste_is_text_and_never_hotkeys(screen, party):
    gm = screen("play").send("\x1b[200~uuq\r\x1b[201~:note '\x1b[200~one\r\n\x1bqu\x1b[201~ two'\rq")
    assert gm.exit_status() == 0
    assert notes(party) == ["one qu two"] and [each.name for each in party.read().state.factions] == ["Administratum"]


def test_stray_bytes_end_nothing(screen, party):
    gm = screen("play").send(b"\xff\xfe\x1b[99999999u:note caf\xc3\xa9\x80\xc3!\rq")
    assert gm.exit_status() == 0 and notes(party) == ["café!"]


@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_dropped_terminal_ends_the_program_with_nothing_held_or_lost(screen, party, monkeypatch, hangs_up):
    gm = screen("play", hangs_up=hangs_up).send(":give Vex solars=+234\r").wait_for("1,234")
    gm.send(":note unfinished").drop()
    assert gm.exit_status() in ((1, -signal.SIGHUP) if hangs_up else (1,))
    monkeypatch.setattr(files, "LOCK_PATIENCE", 0)
    party.run("note after")
    assert Sheet.of(party.read().state.characters[0]).solars == 1234 and notes(party) == ["after"]


@pytest.mark.parametrize("name", ["play", "seat"])
def test_sigterm_restores_the_terminal(screen, name):
    shown = screen(name)
    assert shown.settings != shown.first_settings and ENTER_SCREEN in shown.output
    shown.process.terminate()
    assert shown.exit_status() == 0 and restored(shown)


FAULTY = """
import pkgutil, sys
from factorum_cli.program import main

def fault(*_, **__):
    raise ZeroDivisionError("the Magos " + "lied")

owner, name = sys.argv.pop(1).rsplit(".", 1)
setattr(pkgutil.resolve_name(owner), name, fault)
main()
"""
FAULTS = {
    "starting": "factorum_saves.players.recent",
    "drawing": "factorum_tui.players.board.draw",
    "reading a key": "factorum_tui.terminal.key_reader.KeyReader.feed",
    "acting on a key": "factorum_tui.players.seat.Player.press",
}


@pytest.mark.crashes
@pytest.mark.parametrize("when", FAULTS)
def test_a_crash_is_one_calm_line_and_a_private_file(terminal, party, home, when):
    seat = terminal(sys.executable, "-c", FAULTY, FAULTS[when], *SCREENS["seat"])
    if "key" in when:
        seat.wait_for("Mira").send("a")
    assert seat.exit_status() == crashes.STATUS and restored(seat)
    (said,) = seat.output.rpartition(LEAVE_SCREEN)[2].decode().splitlines()
    assert crashes.CALM in said
    assert not re.search(rf"Magos lied|Traceback|ZeroDiv|\.py|{re.escape(str(home.path))}", seat.output.decode())
    log = home.path / "crash.log"
    assert "the Magos lied" in log.read_text() and stat.S_IMODE(log.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["display", "seat"])
@pytest.mark.parametrize("trouble", ["damaged", "renamed"])
def test_a_refusal_to_start_tells_a_player_nothing_of_the_server(terminal, program, party, name, trouble):
    if trouble == "damaged":
        (party.folder / "campaign.json").write_text("{")
    else:
        party.run("campaign title=Betrayal")
        party.folder.rename(party.folder.with_name("saga of betrayal"))
    shown = terminal(program, *SCREENS[name])
    assert shown.exit_status() == 1
    assert shown.output.count(b"\n") == 1 and b"/" not in shown.output and b"betrayal" not in shown.output


def test_a_change_to_secrets_alone_sends_not_one_byte(screen, party):
    party.script(["base Den defences=2", "misfortune Pirates start=1 limit=5"])
    party.script(["declare background who=Dane name=Survey months=2", "roll 1 d100=30"])
    watching = [screen("display", size=(120, 36)), screen("seat", size=(120, 36))]
    for each in watching:
        each.read(0.5)
    secrets = ["note Lies secret=yes", "degrade", "influence patron Orn value=-3", "adjust 1 delay=-500", "hold 1"]
    for line in [*secrets, "misfortune Cult start=1 limit=4 hidden=yes", "misfortune Pirates limit=2 every=3", "undo"]:
        party.run(line)
        assert [each.read(0.05) for each in watching] == [b"", b""], line
    assert [each.read(0.3) for each in watching] == [b"", b""]
    party.run("note Overheard")
    for each in watching:
        each.wait_for("Overheard")


def test_the_display_follows_a_save_an_undo_and_a_restore(screen, party, cli):
    display = screen("display")
    party.run("give Vex solars=+234")
    display.wait_for("1,234")
    party.run("undo")
    display.wait_out("1,234").wait_for("1,000")
    party.batch(["give Vex solars=+567"], "an import, which is backed up for")
    display.wait_for("1,567")
    (party.folder / "campaign.json").write_text("{")
    assert b"campaign.json" not in display.wait_for("Out of date").output and "1,567" in display.text
    assert cli("restore", "saga", "latest").exit_code == 0
    party.run("give Vex solars=+1")
    display.wait_for("1,568").wait_out("Out of date")
    assert cli("restore", "saga", "1").exit_code == 0
    assert display.wait_out("1,568").wait_for("1,000").send("q").exit_status() == 0


@pytest.mark.parametrize("name", ["play", "seat"])
def test_no_color_sends_no_colour_and_the_cursor_still_shows(screen, name):
    shown = screen(name, env={"NO_COLOR": "1"}).send("a").wait_for("▸Income")
    assert {code for style in styles(shown.output) for code in style.split(";")} <= {"0", "1", "7", "39", "49"}
    row = next(at for at, line in enumerate(shown.screen.display) if "▸Income" in line)
    assert "[DECLARE]" in shown.text and shown.screen.buffer[row][5].reverse
    shown.resize(120, 36)
    shown.wait_until(lambda: "Enter accept" in shown.screen.display[35])


def test_without_colorterm_every_colour_is_one_of_the_256(screen):
    sent = styles(screen("display").output)
    assert any("38;5;" in style for style in sent) and not any(re.search("[34]8;2;", style) for style in sent)


def test_an_empty_no_color_leaves_colour_on(screen):
    assert any("38;5;" in style for style in styles(screen("play", env={"NO_COLOR": ""}).output))


def test_an_exported_size_gives_way_to_the_real_one(screen):
    gm = screen("play", size=(100, 30), env={"COLUMNS": "80", "LINES": "24"})
    gm.wait_until(lambda: "? help" in gm.screen.display[29] and gm.screen.display[28].endswith("╯"))


@pytest.mark.parametrize("name", SCREENS)
def test_the_first_frame_is_sent_once_and_again_for_ctrl_l(screen, name):
    shown = screen(name)
    shown.read(0.5)
    assert shown.output.count(b"Roster") == 1
    before = shown.text
    shown.screen.reset()
    shown.send("\x0c").wait_until(lambda: shown.text == before)


def test_a_cursor_key_sends_little(terminal, program):
    gm = terminal(program, "demo", size=(80, 24)).wait_for("Roster")
    gm.read(0.5)
    for row in ("Brother Tam", "Magos Quill"):
        before = len(gm.output)
        gm.send("j").wait_for(f"─ {row} ─").read(0.2)
        assert len(gm.output) - before < 3000


@pytest.fixture
def from_a_shell(terminal, program, party):
    def start(*words):
        shell = terminal("sh", "-i", env={"PS1": "ready> ", "ENV": ""}).wait_for("ready>")
        return shell.send(shlex.join([program, *words]) + "\n").wait_for("Mira")

    return start


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back(from_a_shell, party):
    shell = from_a_shell("play", "saga").send(":note half").wait_for("note half")
    shell.send("\x1a").wait_until(lambda: shell.output.count(b"ready>") == 2)
    assert restored(shell)
    shell.screen.reset()
    shell.send("fg\n").wait_for("note half").send("way\r").wait_for("Done")
    assert notes(party) == ["halfway"]
    shell.send("q").wait_until(lambda: shell.output.count(b"ready>") == 3)


def test_ctrl_z_gives_a_guest_no_shell(from_a_shell):
    shell = from_a_shell("play", "saga", "--guest").send("\x1aa").wait_for("▸Income")
    assert LEAVE_SCREEN not in shell.output
    shell.send("\x03").wait_until(lambda: shell.output.count(b"ready>") == 2)


@pytest.mark.parametrize("name", SCREENS)
def test_ctrl_z_does_nothing_with_no_shell_to_return_to(screen, name):
    shown = screen(name).send("\x1aq")
    assert shown.exit_status() == 0 and shown.output.count(ENTER_SCREEN) == 1


def test_a_word_in_q_does_not_quit_and_typing_ends_with_a_pause(screen):
    gm = screen("play").send("quill").wait_for("looks like typing").wait_out("looks like typing")
    assert gm.send("q").exit_status() == 0


def test_q_still_quits_a_terminal_that_is_too_small(terminal, program, party):
    assert terminal(program, "play", "saga", size=(60, 20)).wait_for("80x24").send("q").exit_status() == 0
