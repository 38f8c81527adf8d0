"""The command line: exit statuses, help, completion, and what `do` prints."""

import os
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from factorum_cli import crashes
from factorum_cli.program import SUBCOMMANDS, main
from factorum_core.engine.rulebook import full_rulebook
from factorum_saves.store.home import Home

BOOK = full_rulebook()


@pytest.mark.parametrize("words", ["list", "new other", "show saga", "do saga note Hello", "check saga", "--version"])
def test_success_is_0(cli, campaign, words):
    result = cli(*words.split())
    assert (result.exit_code, result.stderr) == (0, "") and result.stdout


@pytest.mark.parametrize(
    "words", ["new saga", "new ../up", "show sage", "do saga fly", "do saga roll 9", "do saga redo"]
)
def test_a_refusal_is_1_and_one_line(cli, campaign, words):
    before, result = campaign.stamp(), cli(*words.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n"), campaign.stamp()) == (1, "", 1, before)
    assert result.stderr.startswith("factorum: ") and crashes.CALM not in result.stderr


@pytest.mark.parametrize("words", ["fly", "show", "do saga", "show saga --secrets", "seat saga"])
def test_bad_usage_is_2(cli, campaign, words):
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "") and "Usage:" in result.stderr


@pytest.mark.crashes
def test_a_crash_is_70_and_leaves_a_log(cli, home, monkeypatch):
    monkeypatch.setattr(Home, "names", lambda _: 1 / 0)
    assert cli("list").exit_code == 70
    assert "ZeroDivisionError" in home.crash_log.read_text()


def test_windows_expands_nothing_in_an_argument(campaign, monkeypatch):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["factorum", "do", "saga", "note", "~/50 owed to $FACTORUM_HOME"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert campaign.read().history.entries()[-1].text == "~/50 owed to $FACTORUM_HOME"


def test_starting_imports_nothing_slow():
    script = "import sys, factorum_cli.program; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"filelock", "jinja2", "openpyxl", "rich", "textual"} & set(loaded)


@pytest.mark.crashes
def test_a_crash_stays_calm_with_nowhere_to_put_its_details(cli, home, monkeypatch):
    home.path.write_text("a file, where the folder should be")
    monkeypatch.setattr(Home, "names", lambda _: 1 / 0)
    result = cli("list")
    assert (result.exit_code, result.stderr) == (70, f"factorum: {crashes.CALM}\n")


def test_every_subcommand_and_verb_has_help(cli):
    overview = cli("do", "--help").output
    for name in SUBCOMMANDS:
        assert name in cli("--help").output and cli(name, "--help").output.startswith(f"Usage: main {name}")
    for name, verb in BOOK.verbs.items():
        told = cli("do", name, "--help").output
        assert name in overview and told != overview and BOOK.example(verb) in told
        assert told == cli("do", "saga", name, "-h").output


@pytest.mark.parametrize("kind", BOOK.kinds.values(), ids=BOOK.kinds)
def test_an_endeavours_help_gives_its_rule_and_fields(cli, kind):
    told = " ".join(cli("do", "declare", kind.key, "--help").output.split())
    assert kind.rule in told and all(field.key in told for field in kind.fields)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("di", ["display"]),
        ("play S", ["saga", "Sector"]),
        ("do sa", ["saga"]),
        ("do saga dec", ["declare"]),
        ("do saga declare inc", ["income"]),
    ],
)
def test_the_shell_completes_campaigns_and_verbs(campaign, home, typed, offered):
    home.create("Sector")
    place = str(len(typed.split()))
    env = {"_FACTORUM_COMPLETE": "bash_complete", "COMP_WORDS": f"factorum {typed}", "COMP_CWORD": place}
    assert CliRunner().invoke(main, env=env, prog_name="factorum").output.split() == [f"plain,{w}" for w in offered]


def test_do_prints_the_same_whatever_is_sealed(cli, party):
    def account(outcome, time, secret, figure):
        script = f"""
            declare background who=Dane name=Survey months=9 profit=2
            roll 1 d100=30 outcome={outcome} time={time} severity={outcome} d5={figure}
            adjust 1 delay={figure}
            report 1 words={secret}
            note {secret} secret=yes
            influence patron Administratum value={figure}
            misfortune {secret} start={figure} limit=9 hidden=yes
        """
        results = [cli("do", "saga", "-", stdin=script), cli("do", "saga", "-", stdin="undo\n" * 7)]
        assert [each.exit_code for each in results] == [0, 0]
        return [each.output for each in results]

    assert account(3, 11, "Treason", 1) == account(97, 99, "Heresy", 4)


def test_a_refused_script_names_its_line_and_changes_nothing(cli, party):
    before, result = party.stamp(), cli("do", "saga", "-", stdin="# pay\ngive Vex solars=+1\n\ngive Vax solars=+1\n")
    assert (result.exit_code, result.stdout, party.stamp()) == (1, "", before)
    assert "line 4" in result.stderr and "Vax" in result.stderr


def test_a_word_that_only_looks_like_an_option_is_text(cli, campaign):
    assert cli("do", "saga", "note", "- the hull groans", "--by", "Ann").exit_code == 0
    assert campaign.read().history.entries()[-1].text == "- the hull groans"
    assert "Ann's step" in cli("do", "saga", "undo").stdout
