"""Running macros against the stand-in for Foundry, in one Node.js process."""

import atexit
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

NODE = shutil.which("node")


@cache
def _process():
    command = [NODE, Path(__file__).with_suffix(".js")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


def run(macro, *actors, **world):
    """Changes the actors in place, and gives the macro's dialogs and the writes that it made."""
    print(json.dumps({"macro": macro, "actors": actors, **world}), file=_process().stdin, flush=True)
    answer = json.loads(_process().stdout.readline())
    assert "error" not in answer, answer["error"]
    for actor, changed in zip(actors, answer["actors"], strict=True):
        actor.update(changed)
    return answer["dialog"], answer["calls"]
