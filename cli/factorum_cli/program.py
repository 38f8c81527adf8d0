"""The `factorum` program. The module of a subcommand is imported only when it is wanted."""

from importlib import import_module
from typing import Any

import click

from factorum_cli import crashes, output
from factorum_cli.loading import collect_less, lasting_imports
from factorum_core.model.errors import Refusal

REFUSED = 1

# The subcommands of each module, in the order of the help.
MODULES = {
    "screens": ("play", "demo"),
    "player_screens": ("display", "seat"),
    "campaigns": ("new", "list", "rename", "delete"),
    "do": ("do",),
    "show": ("show",),
    "import_files": ("import", "template"),
    "export": ("export",),
    "hand_over": ("hand-over",),
    "repair": ("check", "restore"),
    "invite": ("invite",),
    "serve": ("serve",),
    "link": ("link",),
}
SUBCOMMANDS = {name: module for module, names in MODULES.items() for name in names}


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Load a subcommand. An unknown name loads them all, for click to suggest the nearest."""
        for name in [cmd_name] if cmd_name in SUBCOMMANDS else SUBCOMMANDS:
            if name not in self.commands:
                with lasting_imports():
                    module = import_module(f"factorum_cli.{SUBCOMMANDS[name]}")
                commands = {value.name: value for value in vars(module).values() if isinstance(value, click.Command)}
                self.add_command(commands[name])
        return super().get_command(ctx, cmd_name)

    def main(self, *args: Any, **options: Any) -> Any:
        """Run the program, without the expansion of ~, $NAME and * that click does on Windows, even in a note."""
        options["windows_expand_args"] = False
        collect_less()
        with output.guarded():
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        """Run a subcommand, and turn a refusal or a crash into one line, with no traceback."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Refusal as refusal:
            message, status = str(refusal), REFUSED
        except Exception as error:
            message, status = crashes.report(error), crashes.STATUS
        click.echo(f"factorum: {message}", err=True)
        raise click.exceptions.Exit(status)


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
        with lasting_imports():
            from factorum_cli import screens  # so that `do` loads nothing of the screens

        screens.resume()
