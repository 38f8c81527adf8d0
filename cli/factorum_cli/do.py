"""`do`: run commands of the command language from the shell."""

import shlex
import sys
from contextlib import suppress
from itertools import islice

import click

from factorum_cli import output, reference
from factorum_cli.arguments import by_whom, campaign_name
from factorum_core.engine import agenda
from factorum_core.engine.rulebook import Rulebook, full_rulebook, rulebook
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count
from factorum_saves.history.steps import Result
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home

MAX_SCRIPT_BYTES = 20_000_000
HELP = ("-h", "--help")


class DoCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take only a whole word as an option, or click would find -h in a note such as "- the hull groans"."""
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
        topic = ctx.meta.get("topic", [])
        book = _rulebook_named(topic[0]) if topic else full_rulebook()
        for word, following in zip(topic[:2], [*topic[1:], ""], strict=False):
            if word == "declare" and following in book.kinds:
                return reference.on_kind(book, book.kinds[following])
            if word in book.kinds and word not in book.verbs:
                return reference.on_kind(book, book.kinds[word])
            with suppress(Refusal):
                return reference.on_verb(book, book.verb(word))
        return f"{super().get_help(ctx)}\n{reference.overview(book)}"


def _rulebook_named(campaign: str) -> Rulebook:
    """The rulebook of that campaign, or of every game if there is no such campaign."""
    try:
        return rulebook(Home().open(campaign).read().state)
    except Refusal:
        return full_rulebook()


def _complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    book = _rulebook_named(ctx.params.get("name") or "")
    before = [word.casefold() for word in ctx.params.get("words") or ()]
    if not before:
        return [name for name in map(book.name_of, book.verbs.values()) if name.startswith(typed)]
    return [key for key in book.kinds if before == ["declare"] and key.startswith(typed)]


def _read_script() -> list[str]:
    from factorum_saves.decoding import decode  # saves 21 ms when there is no script

    if sys.stdin is None:
        raise Refusal("standard input is closed, so there is no script to read")
    data = sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1)
    if len(data) > MAX_SCRIPT_BYTES:
        raise Refusal(f"a script can be at most {MAX_SCRIPT_BYTES // 1_000_000} MB")
    return decode(data).text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _outcome_lines(results: list[Result]) -> list[str]:
    """What the commands did. Secret entries are counted, never printed."""
    lines = []
    for result in results:
        lines += [entry.text for entry in result.entries if not entry.secret]
        if secret := sum(entry.secret for entry in result.entries):
            lines.append(f"({count(secret, 'secret entry', 'secret entries')}, for `factorum show --gm`.)")
        if result.notice or not result.entries:
            lines.append(result.notice or result.nothing_new())
    return lines


def _next_task_lines(campaign: Campaign) -> list[str]:
    try:
        state = campaign.read().state
    except Refusal:  # the command is saved, and must not be reported as failed
        return []
    if not state.characters:
        return []
    task = agenda.next_task(state)
    number = f" (endeavour {task.endeavour})" if task.endeavour else ""
    return ["; ".join([f"Next: {task.text}{number}", *(owed.text for owed in agenda.owed(state))]) + "."]


@click.command(cls=DoCommand)
@campaign_name
@click.argument("words", metavar="VERB [WORD]... [KEY=VALUE]...", nargs=-1, required=True, shell_complete=_complete)
@by_whom
def do(name: str, words: tuple[str, ...], by: str) -> None:
    """Run one command, or with - a script from standard input.

    A script is all or nothing, and each line is its own undo step. A die that you do not type is rolled for you.

    \b
      factorum do saga character Vex
      factorum do saga roll 1 d100=23
      factorum do roll --help              a verb's fields
      factorum do declare KIND --help      an endeavour's fields
      factorum do saga --help              the verbs of that campaign's games
    """
    campaign = Home().open(name, by)
    results = campaign.script(_read_script()) if words == ("-",) else [campaign.run(shlex.join(words))]
    output.mark_saved()
    click.echo("\n".join(_outcome_lines(results) + _next_task_lines(campaign)))
