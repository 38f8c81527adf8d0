"""A whole campaign as one JSON file, to keep or to carry to another machine.

`docs/development/saves.md` describes it.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.text import UNSAFE
from factorum_saves.history.steps import History
from factorum_saves.recaps import place_file
from factorum_saves.store import format
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.files import digest
from factorum_saves.store.format import FORMAT
from factorum_saves.store.proposals import proposals_file
from factorum_saves.store.side_files import SideFile, rolls_file

MAX_BYTES = 250_000_000
ABOUT = "Factorum backup"
BESIDE = "beside"
# Either of two marks will do, so that a backup with one of them spoilt is still known for what it is.
MARKS = re.compile(rb'"about"\s*:\s*"Factorum|"sha256"\s*:\s*"\w*"\s*,\s*"campaign"')
CONTROL_ESCAPE = re.compile(r"\\[bfnrtu]")


class Backup(NamedTuple):
    history: History
    side_files: dict[str, Any]  # what each holds, by its name


def _altered(how: str = "is cut short or altered") -> Refusal:
    return Refusal(f"this backup {how}; export it again, or use another copy")


def _canonical(campaign: Any) -> bytes:
    """The bytes that the checksum covers. They are the same however the file is indented, escaped or encoded."""
    return json.dumps(campaign, separators=(",", ":")).encode()


def _holds_controls(text: str) -> bool:
    """Whether any string in this JSON has a control character, bare or escaped."""
    return bool(UNSAFE.search(text) or CONTROL_ESCAPE.search(text.replace("\\\\", "")))


def _side_files(folder: Path) -> list[SideFile[Any]]:
    return [proposals_file(folder), rolls_file(folder), place_file(folder)]


def dump(snapshot: Snapshot) -> str:
    """A campaign's exported backup. It is pure ASCII, which no shell's redirection can mangle."""
    history = snapshot.history
    log = list(snapshot.log())
    settled = log[: len(log) - sum(len(step.entries) for step in history.done)]
    campaign = msgspec.json.decode(msgspec.json.encode(msgspec.structs.replace(history, settled=settled)))
    campaign[BESIDE] = {file.path.name: msgspec.to_builtins(file.read()) for file in _side_files(snapshot.folder)}
    body = _canonical(campaign)
    text = f'{{"about":"{ABOUT}","format":{FORMAT},"sha256":"{digest(body)}",\n"campaign":{body.decode()}}}\n'
    if len(text) > MAX_BYTES:
        raise Refusal(f"a backup can be at most {MAX_BYTES // 1_000_000} MB; copy the folder {snapshot.folder} instead")
    return text


def is_backup(data: bytes) -> bool:
    """Whether a file is meant as a backup, whole or not. Only its two ends are read."""
    return bool(MARKS.search((data[:1024] + data[-1024:]).replace(b"\0", b"")))


def load(data: bytes) -> Backup:
    if len(data) > MAX_BYTES:
        raise Refusal(f"a backup can be at most {MAX_BYTES // 1_000_000} MB")
    try:
        document = json.loads(data)
        version = msgspec.convert(document["format"], int)
        if version > FORMAT:
            raise Refusal(
                f"this backup was made by a newer Factorum (format {version}; this one reads {FORMAT}); "
                "upgrade to import it"
            )
        campaign = document["campaign"]
        if (document["about"], document["sha256"]) != (ABOUT, digest(_canonical(campaign))):
            raise _altered("is altered: its values, or the order of its keys, do not match its checksum")
        body = msgspec.json.encode({"history": campaign})
        if _holds_controls(body.decode()):
            raise _altered("is altered: it holds control characters")
        beside = campaign.get(BESIDE, {})  # formats 1 and 2 have none
        shapes = {file.path.name: file.shape for file in _side_files(Path())}
        side_files = {name: msgspec.convert(beside[name], shapes[name]) for name in shapes if name in beside}
        return Backup(format.load(version, body).history, side_files)
    except RecursionError:
        raise _altered("is altered: it is nested too deeply") from None
    except format.MALFORMED:
        raise _altered() from None
