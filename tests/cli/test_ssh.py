"""A real sshd on a loopback port, the real ssh client, and the lines of `factorum invite` exactly as printed."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from factorum_core.games.maledictum.data import Sheet
from factorum_core.language.tokens import quote
from factorum_saves.store import files
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox
from tests.cli.test_invite import CAMPAIGN, CHARACTER, FOLDER

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
CONFIG = """
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host"
AuthorizedKeysFile "{folder}/authorized_keys"
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
Subsystem sftp internal-sftp
"""


def make_key(path):
    comment = 'Ann\'s "old" laptop'
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", comment, "-f", path], check=True)
    return path.with_suffix(".pub")


class Server:
    def __init__(self, folder, program):
        self.folder, self.program, self.guests = folder, program, 0
        self.keys, self.log = folder / "authorized_keys", folder / "log"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {make_key(folder / 'host').read_text()}")
        (folder / "config").write_text(CONFIG.format(port=self.port, folder=folder))
        self.log.touch()
        self.process = subprocess.Popen([SSHD, "-D", "-f", folder / "config", "-E", self.log])

    def wait(self):
        deadline = time.monotonic() + 30
        while "Server listening" not in self.log.read_text():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.01)

    def invite(self, *role):
        """Admit a new key. Returns the client's command, to which options and a remote command can be added."""
        self.guests += 1
        key = self.folder / f"guest{self.guests}"
        with self.keys.open("ab") as keys:
            words = ["invite", CAMPAIGN, "--key", make_key(key), "--role", *role]
            subprocess.run([self.program, *words], stdout=keys, check=True)
        options = [f"UserKnownHostsFile={self.folder}/known_hosts", "BatchMode=yes", "IdentityAgent=none"]
        client = ["ssh", "-F", os.devnull, "-i", key, "-p", str(self.port), *(f"-o{each}" for each in options)]
        return [*client, f"{getpass.getuser()}@127.0.0.1"]


@pytest.fixture
def server(tmp_path, program):
    if not (SSHD and shutil.which("ssh")):
        give_up = pytest.fail if os.environ.get("FACTORUM_REQUIRE_SSH") == "1" else pytest.skip
        give_up("the SSH tests need sshd and ssh (openssh-server and openssh-client)")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # root's sshd will not start without it
    started = Server(tmp_path, program)
    try:
        started.wait()
        yield started
    finally:
        started.process.terminate()
        started.process.wait()


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / FOLDER))
    campaign = Home().create(CAMPAIGN)
    campaign.script([f"character {quote(CHARACTER)} solars=100", "character Mira", "note Treason secret=yes"])
    return campaign


def without_terminal(*command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)


def test_a_display_follows_the_save_and_a_resize(server, hosted, terminal):
    display = terminal(*server.invite("display")).wait_for("Mira")
    hosted.run("give Mira solars=+4321")
    display.wait_for("4,321").resize(120, 36)
    display.wait_until(lambda: display.screen.display[35].endswith("─╯"))
    assert display.send("q").exit_status() == 0 and b"Treason" not in display.output


def test_a_player_proposes_and_can_do_nothing_else(server, hosted, terminal):
    seat, before = terminal(*server.invite("player", f"--as={CHARACTER}")).wait_for("Mira"), hosted.stamp()
    seat.send("uvV:\x10\x1a\x1casc\rDocks\r").wait_for("Scout Docks: waits for the GM")
    assert seat.send("q").exit_status() == 0 and b"Treason" not in seat.output
    assert [each.who for each in Inbox(hosted.folder).waiting(hosted.read().history)] == [CHARACTER]
    assert hosted.stamp() == before


def test_a_line_that_holds_a_name_stays_with_whoever_had_it_in_format_1(terminal, program, monkeypatch):
    home = Home()
    shutil.copytree(Path(__file__).parents[1] / "saves" / "format_1" / "renamed", home.campaigns / "old")
    home.open("old").script(["rename character Dane to=Holt", "character Dane"])
    monkeypatch.setenv("SSH_CONNECTION", "127.0.0.1 50000 127.0.0.1 22")
    seat = terminal(program, "seat", "--as=Dane", "--", "old").wait_for("Worship: waits for the GM")
    assert seat.send("q").exit_status() == 0


def test_a_gm_plays_under_their_own_name_and_gets_no_files(server, hosted, terminal):
    gm = terminal(*server.invite("gm"), size=(120, 36)).wait_for("Mira")
    gm.send("V").wait_for("lifts it").send("\r").wait_for("Treason").send("i").wait_for("this campaign and no files")
    assert gm.send(":give Mira solars=+4321\rq").exit_status() == 0
    assert 'Ann\'s "old" laptop' in hosted.run("undo").notice


def test_a_requested_command_is_ignored(server, hosted, terminal, tmp_path):
    client, mark = server.invite("display"), tmp_path / "mark"
    assert terminal(*client, "-t", f"touch {mark}").wait_for("Mira").send("q").exit_status() == 0
    for asked in (["-T"], [f"touch {mark}"]):
        run = without_terminal(*client, *asked)
        assert (run.returncode, run.stdout) == (1, "") and "needs a terminal" in run.stderr
    assert without_terminal(*client, "-s", "sftp").returncode == 1 and not mark.exists()


def test_deleting_its_line_takes_a_key_back(server, hosted):
    client = server.invite("gm")
    assert without_terminal(*client, "-T").returncode == 1
    server.keys.write_text("")
    run = without_terminal(*client, "-T")
    assert run.returncode == 255 and "Permission denied" in run.stderr


def parents():
    """Of every process still running. One that has ended may stay a zombie, where nothing reaps orphans."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = path.read_bytes().rpartition(b")")[2].split()
            found |= {} if state == b"Z" else {int(path.parent.name): int(parent)}
    return found


def descendants(pid):
    return [each for child, parent in parents().items() if parent == pid for each in (child, *descendants(child))]


@pytest.mark.skipif(sys.platform != "linux", reason="processes are found in /proc")
def test_a_killed_client_leaves_no_process_or_lock_and_loses_nothing(server, hosted, terminal, monkeypatch):
    gm = terminal(*server.invite("gm")).wait_for("Mira").send(":give Mira solars=+4321\r").wait_for("4,321")
    session = descendants(server.process.pid)
    assert session[1:]
    gm.process.kill()
    gm.wait_until(lambda: not parents().keys() & session, "the dashboard outlived its client")
    monkeypatch.setattr(files, "LOCK_PATIENCE", 0)
    hosted.run("give Mira solars=+1")
    assert Sheet.of(hosted.read().state.characters[1]).solars == 4322


def test_a_gm_six_seats_and_a_display_play_a_week(server, hosted, terminal):
    names = ["Ash", "Bel", "Cor", "Dax", "Eli", "Fen"]
    for name in names:
        hosted.script([f"character {name}", f"skill {name} Stealth total=50 advances=1"])
    roles = [["gm"], ["display"], *(["player", "--as", name] for name in names)]
    gm, display, *seats = everyone = [terminal(*server.invite(*role), size=(120, 36)) for role in roles]

    def all_see(words, screens=everyone):
        for screen in screens:
            screen.wait_for(words)

    all_see("Fen")
    gm.send("HSunday\r")
    all_see("open until Sunday", seats)
    for seat in seats:
        seat.send("ain\r\r")
    all_see("Income: goes ahead when you are done", seats)
    for seat in seats:
        seat.send("adone\r\r")
    all_see("Roll Income", seats)
    for seat in seats:
        seat.send("a\r23\r")
    gm.wait_until(lambda: len(re.findall(r"Income · \w+ .*\+3 SL", gm.text)) == 6, "the six dice never showed")
    gm.send(" ").wait_for("Still to answer")
    gm.send("\r").wait_for("Nothing is left over")
    gm.send("\r\r").wait_for("The recap is ready")
    gm.send("\r").wait_for("Ash** earns 300")
    gm.send("\x1b").wait_for("Roster")
    all_see("300 sol", [display, *seats])
    gm.send(":mission start\r")
    all_see("[MISSION]")
    assert [screen.send("q").exit_status() for screen in everyone] == [0] * 8
    assert [Sheet.of(who).solars for who in hosted.read().state.characters[2:]] == [300] * 6
    assert not any(b"Treason" in screen.output for screen in everyone)


def test_a_key_is_admitted_after_a_line_with_no_newline(server, hosted, terminal):
    server.keys.write_text("# the family's keys")
    assert "Mira" in terminal(*server.invite("display")).wait_for("Mira").output.decode()
