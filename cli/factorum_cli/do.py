"""`do`: run commands of the command language from the shell."""

import shlex
import sys
from itertools import islice

import click

from factorum_cli import output
from factorum_cli.arguments import by_whom, campaign_name
from factorum_core.endeavours import BUILT_IN
from factorum_core.engine import agenda
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count
from factorum_core.verbs import VERBS
from factorum_core.views.gm import veiled
from factorum_saves.history.steps import NOTHING_NEW, Result
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home

MAX_SCRIPT_BYTES = 20_000_000
HELP = ("-h", "--help")


class Do(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Only a whole word is an option, or click would find -h in a note such as "- the hull groans"."""
        options, words, rest = list[str](), list[str](), iter(args)
        for word in rest:
            if word == "--":
                words += rest
            elif word == "--by":
                options += [word, *islice(rest, 1)]
            else:
                (options if word in HELP or word.startswith("--by=") else words).append(word)
        ctx.meta["topic"] = [word.casefold() for word in words]
        return super().parse_args(ctx, [*options, "--", *words])

    def get_help(self, ctx: click.Context) -> str:
        """Help on the verb or endeavour that the arguments name, if they name one."""
        from factorum_cli import reference

        topic = ctx.meta.get("topic", [])
        for at, word in enumerate(topic[:2]):
            following = topic[at + 1] if at + 1 < len(topic) else ""
            if word == "declare" and following in BUILT_IN:
                return reference.on_kind(BUILT_IN[following])
            if word in VERBS:
                return reference.on_verb(VERBS[word])
            if word in BUILT_IN:
                return reference.on_kind(BUILT_IN[word])
        return f"{super().get_help(ctx)}\n{reference.overview()}"


def _complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    before = [word.casefold() for word in ctx.params.get("words") or ()]
    words = VERBS if not before else BUILT_IN if before == ["declare"] else ()
    return [word for word in words if word.startswith(typed)]


def _script() -> list[str]:
    from factorum_saves.decoding import decode

    if sys.stdin is None:
        raise Refusal("standard input is closed, so there is no script to read")
    data = sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1)
    if len(data) > MAX_SCRIPT_BYTES:
        raise Refusal(f"a script can be at most {MAX_SCRIPT_BYTES // 1_000_000} MB")
    return decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _account(results: list[Result]) -> list[str]:
    """What happened. Secret entries are counted, never printed."""
    lines = []
    for result in results:
        lines += [entry.text for entry in result.entries if not entry.secret]
        if secret := sum(entry.secret for entry in result.entries):
            lines.append(f"({count(secret, 'secret entry', 'secret entries')}, for `factorum show --gm`.)")
        if result.notice or not result.entries:
            lines.append(result.notice or NOTHING_NEW)
    return lines


def _waiting(campaign: Campaign) -> list[str]:
    try:
        seen = veiled(campaign.read().state)
    except Refusal:  # the command is saved, and must not be reported as failed
        return []
    task = agenda.tasks(seen)[0]
    number = f" (endeavour {task.endeavour})" if task.endeavour else ""
    return (
        ["; ".join([f"Next: {task.text}{number}", *(each.text for each in agenda.owed(seen))]) + "."]
        if seen.characters
        else []
    )


@click.command(cls=Do)
@campaign_name
@click.argument("words", metavar="VERB [WORD]... [KEY=VALUE]...", nargs=-1, required=True, shell_complete=_complete)
@by_whom
def do(name: str, words: tuple[str, ...], by: str) -> None:
    """Run one command, or with - a script from standard input.

    A script is all or nothing, and each line is its own undo step. A die that you do not type is rolled for you.

    \b
      factorum do saga declare income who=Vex skill=Stealth
      factorum do saga roll 1 d100=23
      factorum do roll --help              a verb's fields
      factorum do declare craft --help     an endeavour's fields
    """
    campaign = Home().open(name, by)
    results = campaign.script(_script()) if words == ("-",) else [campaign.run(shlex.join(words))]
    output.mark_saved()
    click.echo("\n".join(_account(results) + _waiting(campaign)))
