"""The `factorum` program. Each file here holds a few related subcommands, and imports what is slow only when run."""

import sys
from typing import Any

import click

from factorum_cli import crashes, export, import_files, invite, repair, run, screens, show
from factorum_core.model.errors import Refusal


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """No traceback ever reaches the terminal: a refusal is one line, and so is a crash."""
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Refusal as refusal:
            message = str(refusal)
        except Exception as error:
            message = crashes.report(error)
        click.echo(f"factorum: {message}", err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=Program, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="factorum")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run the time between missions in Imperium Maledictum and Rogue Trader.

    With no command, opens the last campaign, or offers to start one. `factorum demo` shows a campaign in mid-play,
    and `factorum do --help` teaches the command language.

    Campaigns live in your data folder, or in $FACTORUM_HOME.
    """
    if ctx.invoked_subcommand is None:
        screens.resume()


for module in (screens, run, show, import_files, export, repair, invite):
    for command in module.COMMANDS:
        main.add_command(command)
