"""`factorum invite`, up to the shell. What sshd makes of its line is in test_ssh.py."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from factorum_core.language.tokens import quote
from factorum_saves.store.home import Home


def public_key(key_type, *parts):
    blob = b"".join(len(part).to_bytes(4) + part for part in (key_type.encode(), *parts))
    return f"{key_type} {base64.b64encode(blob).decode()}"


pytestmark = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
KEY = public_key("ssh-ed25519", bytes(range(32)))
LINE = re.compile(r'\nrestrict,pty,command="((?:\\"|[^"])*)" (\S+ \S+) ?(.*)\n')
CAMPAIGN, CHARACTER, FOLDER = "Vex's $HOME; `id` & é", """-O'Neil "$(id)" \\" 林 \\""", """a=b "it's" $x \\"""


@pytest.fixture
def invite(cli, tmp_path):
    def run(*words, key=f"{KEY} ann@laptop\n"):
        (path := tmp_path / "guest.pub").write_bytes(key if isinstance(key, bytes) else key.encode())
        return cli("invite", "--key", path, *words)

    return run


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("role", "screen"),
    [
        (["display"], ["display"]),
        (["player", f"--as={CHARACTER.lower()}"], ["seat", "--id={id}"]),
        (["gm"], ["play", "--guest", "--by=ann@laptop"]),
        (["gm", "--as=Ann O'Hara"], ["play", "--guest", "--by=Ann O'Hara"]),
    ],
)
def test_awkward_names_reach_the_program_as_they_are(invite, tmp_path, monkeypatch, role, screen):
    """The program here reports how it was called, after an interrupt that it must not feel."""
    monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / FOLDER))
    Home().create(CAMPAIGN).run(f"character {quote(CHARACTER)}")
    (who,) = Home().open(CAMPAIGN).read().state.characters
    screen = [word.format(id=who.id) for word in screen]
    report = "os.kill(os.getpid(), 2); print(json.dumps([os.environ['FACTORUM_HOME'], *sys.argv[1:]]))"
    (echo := tmp_path / FOLDER / "factorum").write_text(f"#!{sys.executable}\nimport json, os, sys; {report}")
    echo.chmod(0o700)
    monkeypatch.setattr(sys, "argv", [str(echo)])
    command, key, comment = LINE.fullmatch(invite(CAMPAIGN, "--role", *role).output).groups()
    called = subprocess.check_output(["/bin/sh", "-c", command.replace('\\"', '"')], env={}, cwd="/")
    assert json.loads(called) == [str(tmp_path / FOLDER), *screen, "--", CAMPAIGN]
    assert (key, comment) == (KEY, "ann@laptop")


@pytest.mark.parametrize("comment", ["", 'a "b" \\', "\x1b[2J\rno-pty\x00", "é" * 300, "\x01" + " " * 60 + "x"])
def test_any_comment_gives_one_clean_line(invite, campaign, comment):
    output = invite("saga", "--role", "gm", key=f"{KEY} {comment}").output
    assert LINE.fullmatch(output)[2] == KEY and output[1:-1].isprintable()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_saved_on_windows_is_read(invite, campaign, encoding):
    assert invite("saga", "--role", "display", key=f"{KEY} ann\r\n".encode(encoding)).output.endswith(f"{KEY} ann\n")


def test_comment_lines_are_passed_over(invite, campaign):
    key = f"# Ann's laptop, not her PRIVATE KEY\n\n{KEY} ann\n  # made in May\n"
    assert invite("saga", "--role", "display", key=key).output.endswith(f"{KEY} ann\n")


def test_without_openssh_the_refusal_says_so(invite, campaign, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = invite("saga", "--role", "display")
    assert (result.exit_code, result.stdout) == (1, "") and "could not run OpenSSH's ssh-keygen" in result.stderr


BAD_KEYS = {
    "empty": ("", "one whole"),
    "binary": (bytes(range(256)), ""),
    "cut": (KEY[:-4], "one whole"),
    "cut unevenly": (KEY[:-3], "one whole"),
    "badly padded": (KEY[:-7] + "==", "one whole"),
    "of another type": (KEY.replace("ssh-ed25519", "ssh-rsa"), "one whole"),
    "short of a part": (public_key("ssh-rsa", b"\1"), "one whole"),
    "DSA": (public_key("ssh-dss", b"p", b"q", b"g", b"y"), "does not admit"),
    "a certificate": (public_key("ssh-ed25519-cert-v01@openssh.com", b"nonce", b"key"), "does not admit"),
    "made up": (public_key("ssh-magos", b"key"), "does not admit"),
    "a short RSA key": (public_key("ssh-rsa", b"\1\0\1", b"\0" + b"\xff" * 96), "too short"),
    "of the wrong length": (public_key("ssh-ed25519", bytes(31)), "one whole"),
    "off its curve": (public_key("ecdsa-sha2-nistp256", b"nistp256", b"\4" + bytes(range(64))), "one whole"),
    "of another curve": (public_key("ecdsa-sha2-nistp256", b"nistp384", b"\4" + bytes(96)), "one whole"),
    "a negative RSA key": (public_key("ssh-rsa", b"\1\0\1", b"\xff" * 256), "one whole"),
    "only a comment": (f"# {KEY}\n", "one whole"),
    "two": (f"{KEY}\n{KEY}\n", "one whole"),
    "with options": (f'command="sh" {KEY}', "one whole"),
    "private": ("-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n", "private key"),
    "PuTTY's private": ("PuTTY-User-Key-File-3: ssh-ed25519\nAAAA\n", "private key"),
    "PuTTY's public": ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", "ssh-keygen -i"),
}


@pytest.mark.parametrize(("key", "reason"), BAD_KEYS.values(), ids=BAD_KEYS)
def test_a_bad_key_is_refused_and_adds_nothing_to_authorized_keys(invite, campaign, home, key, reason):
    result = invite("saga", "--role", "display", key=key)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr and "AAAAC3" not in result.stderr and not (home.path / "crash.log").exists()


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (["saga", "--role", "player"], 2, "needs --as"),
        (["saga", "--role", "root"], 2, "--role"),
        (["saga", "--role", "player", "--as", "Vexx"], 1, "did you mean"),
        (["sage", "--role", "gm"], 1, "unknown campaign"),
        (["saga", "--role", "gm", "--key", "missing.pub"], 1, "could not read the key"),
    ],
)
def test_a_mistake_prints_no_line(invite, party, words, status, reason):
    result = invite(*words)
    assert (result.exit_code, result.stdout) == (status, "") and reason in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="no other system allows such a folder")
def test_a_folder_that_would_break_the_line_is_refused(invite, tmp_path, monkeypatch):
    monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / "two\nlines"))
    Home().create("saga")
    result = invite("saga", "--role", "display")
    assert (result.exit_code, result.stdout) == (1, "") and "control character" in result.stderr


@pytest.mark.parametrize("kind", ["ed25519", "rsa -b 2048", "ecdsa -b 256", "ecdsa -b 384", "ecdsa -b 521"])
def test_each_usual_type_of_key_is_admitted(invite, campaign, tmp_path, kind):
    subprocess.run(["ssh-keygen", "-q", "-N", "", "-f", tmp_path / "id", "-t", *kind.split()], check=True)
    key = (tmp_path / "id.pub").read_text()
    assert invite("saga", "--role", "display", key=key).stdout.endswith(key)


def test_the_line_never_joins_one_that_has_no_newline(invite, campaign):
    last, added = ("the last line" + invite("saga", "--role", "display").stdout).splitlines()
    assert last == "the last line" and added.startswith("restrict,")
