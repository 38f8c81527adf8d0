"""`invite`: one line for the server's own OpenSSH, which then admits a key to one screen and nothing else."""

import base64
import re
import shlex
import sys
from pathlib import Path

import click

from factorum_cli.arguments import GM_NAME, campaign_name
from factorum_core.engine import sheets
from factorum_core.model.errors import Refusal
from factorum_core.model.text import UNSAFE
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

MAX_KEY_BYTES = 16_384
PUBLIC_KEY = re.compile(r"((?:sk-)?(?:ssh|ecdsa)-[\w@.-]+)[ \t]+([A-Za-z0-9+/]+={0,2})(?:[ \t]+(.*))?")
KEY_TYPES = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}
"""The types that a default sshd admits from authorized_keys, each with the number of parts in such a key."""
RSA_BITS = range(1024, 16_385)
NEW_KEY = "ask for one made by: ssh-keygen -t ed25519"


def _public_key(path: Path) -> tuple[str, str]:
    """The key as `type base64`, and its comment made harmless."""
    from factorum_saves.decoding import decode

    with explained("read the key"), path.open("rb") as file:
        lines = [line.strip() for line in decode(file.read(MAX_KEY_BYTES)).split("\n") if line.strip()]
    if any("PRIVATE KEY" in line or line.startswith("PuTTY-User-Key") for line in lines):
        raise Refusal(f"{path} is a private key, which its owner must keep; ask for the file that ends in .pub")
    if lines and "BEGIN SSH2 PUBLIC KEY" in lines[0]:
        raise Refusal(f"{path} is in PuTTY's format; convert it with: ssh-keygen -i -f FILE")
    match = PUBLIC_KEY.fullmatch(lines[0]) if len(lines) == 1 else None
    parts = _parts(match[2]) if match else []
    broken = Refusal(f"{path} does not hold exactly one whole OpenSSH public key, such as ssh-ed25519 AAAA… name")
    if not match or not parts or parts[0] != match[1].encode():
        raise broken
    key_type = match[1]
    if key_type not in KEY_TYPES:
        raise Refusal(f"{path} is a key of type {key_type}, which sshd does not admit; {NEW_KEY}")
    if len(parts) != KEY_TYPES[key_type]:
        raise broken
    if key_type == "ssh-rsa" and (bits := int.from_bytes(parts[-1]).bit_length()) not in RSA_BITS:
        raise Refusal(f"{path} is an RSA key of {bits} bits, which sshd does not admit; {NEW_KEY}")
    return f"{key_type} {match[2]}", UNSAFE.sub("", match[3] or "")


def _parts(encoded: str) -> list[bytes]:
    """A key is a run of strings, each after its length, and the first is its type. One cut short gives none."""
    if len(encoded) % 4:
        return []
    blob, parts = base64.b64decode(encoded), []
    while len(blob) >= 4 + (size := int.from_bytes(blob[:4])):
        parts.append(blob[4 : 4 + size])
        blob = blob[4 + size :]
    return [] if blob else parts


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
