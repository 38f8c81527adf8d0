import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def run_macro():
    """Runs a macro in Node.js, changes the actors in place, and gives its dialogs and the writes that it made."""
    if not (node := shutil.which("node")):
        give_up = pytest.fail if os.environ.get("FACTORUM_REQUIRE_NODE") == "1" else pytest.skip
        give_up("the macro's tests need Node.js 18 or later")
    command = [node, Path(__file__).with_name("stand_in.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def run(macro, *actors, **world):
            request = {"macro": macro, "actors": actors, **world}
            print(json.dumps(request), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert "error" not in answer, answer["error"]
            for actor, changed in zip(actors, answer["actors"], strict=True):
                actor.update(changed)
            return answer["dialog"], answer["calls"]

        yield run
