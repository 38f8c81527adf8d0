import os

import pytest

from tests.saves.foundry import stand_in


@pytest.fixture(scope="session")
def run_macro():
    if not stand_in.NODE:
        give_up = pytest.fail if os.environ.get("FACTORUM_REQUIRE_NODE") == "1" else pytest.skip
        give_up("the macro's tests need Node.js 18 or later")
    return stand_in.run
