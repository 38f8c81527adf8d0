"""`invite`: one line for the server's own OpenSSH, which then admits a key to one screen and nothing else."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click

from factorum_cli.arguments import GM_NAME, campaign_name
from factorum_core.engine import sheets
from factorum_core.model.errors import Refusal
from factorum_core.model.text import UNSAFE
from factorum_saves.decoding import decode
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

MAX_KEY_BYTES = 16_384
PUBLIC_KEY = re.compile(r"((?:sk-)?(?:ssh|ecdsa)-[\w@.-]+)[ \t]+([A-Za-z0-9+/]+={0,2})(?:[ \t]+(.*))?")
ADMITTED_TYPE = re.compile(r"ssh-(ed25519|rsa)|ecdsa-sha2-nistp\d+|sk-(ssh-ed25519|ecdsa-sha2-nistp256)@openssh\.com")
NEW_KEY = "ask for one made by: ssh-keygen -t ed25519"


def _public_key(path: Path) -> tuple[str, str]:
    """The key as `type base64`, and its comment made harmless."""
    with explained("read the key"), path.open("rb") as file:
        text = decode(file.read(MAX_KEY_BYTES)).text
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    if any("PRIVATE KEY" in line or line.startswith("PuTTY-User-Key") for line in lines):
        raise Refusal(f"{path} is a private key, which its owner must keep; ask for the file that ends in .pub")
    if lines and "BEGIN SSH2 PUBLIC KEY" in lines[0]:
        raise Refusal(f"{path} is in PuTTY's format; convert it with: ssh-keygen -i -f FILE")
    match = PUBLIC_KEY.fullmatch(lines[0]) if len(lines) == 1 else None
    if not match:
        raise Refusal(f"{path} does not hold exactly one whole OpenSSH public key, such as ssh-ed25519 AAAA… name")
    if not ADMITTED_TYPE.fullmatch(match[1]):
        raise Refusal(f"{path} is a key of type {match[1]}, which sshd does not admit; {NEW_KEY}")
    key = f"{match[1]} {match[2]}"
    with explained("run OpenSSH's ssh-keygen to check the key"):
        check = subprocess.run(["ssh-keygen", "-l", "-f", "-"], input=key.encode(), capture_output=True, check=False)
    if check.returncode:
        raise Refusal(f"{path} is not one whole key, or is too short to be safe: ssh-keygen refuses it; {NEW_KEY}")
    return key, UNSAFE.sub("", match[3] or "")


def _program() -> list[str]:
    called = Path(sys.argv[0]).absolute()
    return (
        [str(called)]
        if called.stem == "factorum" and called.is_file()
        else [sys.executable, "-P", "-m", "factorum_cli"]
    )


@click.command()
@campaign_name
@click.option(
    "--key",
    "key_file",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE.pub",
    help="The guest's public key.",
)
@click.option("--role", required=True, type=click.Choice(["gm", "player", "display"], case_sensitive=False))
@click.option("--as", "who", metavar="NAME", help="A player's character; or a GM's name, by default the key's comment.")
def invite(name: str, key_file: Path, role: str, who: str | None) -> None:
    """Print the authorized_keys line that lets a guest in over SSH.

    \b
      factorum invite saga --key vex.pub --role player --as Vex >> ~/.ssh/authorized_keys

    Deleting that line takes the key back.
    """
    home = Home()
    campaign, (key, comment) = home.open(name), _public_key(key_file)
    if role == "player":
        if who is None:
            raise click.UsageError("a player needs --as CHARACTER")
        screen = ["seat", f"--id={sheets.character(campaign.read().state, who).id}"]
    elif role == "gm":
        screen = ["play", "--guest", f"--by={GM_NAME.parse(who or comment.strip()[:40].strip() or 'a guest')}"]
    else:
        screen = ["display"]
    program = shlex.join([*_program(), *screen, "--", campaign.name])
    # Without the trap, Ctrl-C while Python starts would print a traceback, and with it the server's folders.
    command = f"trap '' INT QUIT; export FACTORUM_HOME={shlex.quote(str(home.path))}; exec {program}"
    if UNSAFE.search(command):
        raise Refusal("the path of the program or of its data folder holds a control character, which sshd cannot take")
    escaped = command.replace('"', '\\"')
    click.echo()  # ends the last line of authorized_keys, if it has no newline; sshd skips an empty line
    click.echo(f'restrict,pty,command="{escaped}" {key} {comment}'.rstrip())
