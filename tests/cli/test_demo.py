"""`demo --reset` loses nothing."""

import pytest


@pytest.fixture
def demo(terminal, program):
    def open_and_quit(*options, showing="Ashgrave"):
        screen = terminal(program, "demo", *options).wait_for(showing)
        screen.send("\x03")
        assert screen.exit_status() == 0

    return open_and_quit


def test_a_user_s_campaign_called_demo_is_left_alone(cli, demo):
    cli("new", "Demo")
    cli("do", "Demo", "note", "Mine")
    demo("--reset")
    demo("--reset")
    assert "Mine" in cli("show", "Demo").stdout
    assert cli("list").stdout.split() == ["Demo", "demo-2"]


def test_each_demo_that_was_played_is_kept(cli, demo):
    demo()
    for number in (1, 2):
        cli("do", "demo", "note", f"Evening {number}")
        demo("--reset", showing=f"demo-played-{number}")
    assert "Evening" not in cli("show", "demo").stdout
    for number in (1, 2):
        assert f"Evening {number}" in cli("show", f"demo-played-{number}").stdout
